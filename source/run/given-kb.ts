// A scheduled run that is not due passes through here, so anything that a given path does not need loads on demand.
import {UsageError} from '../support/errors.ts';
import type {KbOptions} from './options.ts';

/** The path that the user named in one way or another, unchecked. */
export async function givenKb(typed: string | undefined, {scope}: KbOptions): Promise<string | undefined> {
	if (typed !== undefined && scope)
		throw new UsageError('A path and --scope each choose a KB', 'Give only one of them.');
	if (scope === 'project') return projectKb();
	if (scope === 'global') return globalKb();
	const path = typed ?? (process.env.KB_DIR || undefined);
	if (scope === 'default' && path === undefined)
		throw new UsageError('--scope default means $KB_DIR, which is not set', 'Set it, or give the path of the KB.');
	return path;
}

async function projectKb(): Promise<string> {
	const {projectKbOf} = await import('../clients/known-kbs.ts');
	return projectKbOf(process.cwd());
}

async function globalKb(): Promise<string> {
	const {readUserConfig, userConfigPath} = await import('../kb/user-config.ts');
	const {global} = readUserConfig();
	if (global === undefined)
		throw new UsageError(`${userConfigPath()} names no global KB`, 'Add a line to it: global: <folder>');
	return global;
}
