import {locateKb} from '../../source/kb/locate.ts';
import {UsageError} from '../../source/support/errors.ts';
import type {KbFlags} from './flags.ts';

/** The KB's real path: from the argument, `--scope` or `$KB_DIR`. */
export async function chooseKb(typed: string | undefined, {layout, scope}: KbFlags): Promise<string> {
	if (typed !== undefined && scope)
		throw new UsageError('A path and --scope each choose a KB', 'Give only one of them.');
	const path = typed ?? (scope === 'global' ? await globalKb() : process.env.KB_DIR || undefined);
	if (path === undefined)
		throw new UsageError('No KB was given, and there is nobody to ask', 'Give its path, or set KB_DIR.');
	return locateKb(path, {isForced: layout !== undefined});
}

async function globalKb(): Promise<string> {
	const {readUserConfig, userConfigPath} = await import('../../source/kb/user-config.ts');
	const {global} = readUserConfig();
	if (global === undefined)
		throw new UsageError(`${userConfigPath()} names no global KB`, 'Add a line to it: global: <folder>');
	return global;
}
