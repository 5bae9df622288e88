import path from 'node:path';
import {userConfigPath} from '../kb/user-config.ts';
import {describeCause, UsageError} from '../support/errors.ts';
import {createMeaning, type Meaning} from './meaning.ts';
import {hubFolder, lackingFiles, model} from './model.ts';
import type {Progress} from './progress.ts';
import {isRuntimeInstalled, runtimeInstallCommand} from './runtime.ts';

type OpenOptions = {
	/** The folder that the user's config names, in place of the hub's cache. Nothing is ever downloaded into it. */
	readonly folder?: string;
	readonly mayDownload?: boolean;
	readonly onDownload?: Progress;
	readonly onEmbed?: Progress;
};

/** Why there is no model. */
export type NoMeaning = {
	readonly problem: string;
	/** Nothing has been tried, and a download is all that it takes. */
	readonly isDownloadable: boolean;
	/** What the user must run first, when the runtime is missing. */
	readonly installCommand?: string;
};

/** Finds the model, or downloads it if it may. Every command works without it, so its absence is not an error. */
export async function openMeaning(root: string, options: OpenOptions = {}): Promise<Meaning | NoMeaning> {
	const folder = options.folder ?? hubFolder();
	const lacking = lackingFiles(folder);
	if (options.folder !== undefined && lacking[0]) {
		throw new UsageError(
			`${userConfigPath()}: semantic_model: ${path.join(folder, lacking[0].name)} is missing or has the wrong checksum`,
			`Copy it from ${model.repository} at revision ${model.revision}, or remove the setting.`,
		);
	}
	if (!isRuntimeInstalled()) return missingRuntime(lacking.length === 0);
	if (lacking.length > 0 && !options.mayDownload)
		return {problem: 'the embedding model has not been downloaded', isDownloadable: true};

	let attempt = 'the optional package onnxruntime-node cannot be loaded';
	try {
		const {loadEncoder} = await import('./encoder.ts');
		attempt = 'the embedding model could not be downloaded';
		if (lacking.length > 0) await (await import('./download.ts')).download(lacking, folder, options.onDownload);
		return createMeaning(root, () => loadEncoder(folder), options.onEmbed);
	} catch (error) {
		return {problem: `${attempt} (${describeCause(error)})`, isDownloadable: false};
	}
}

function missingRuntime(hasModel: boolean): NoMeaning {
	const problem = hasModel
		? 'the embedding model is here, but its runtime is not installed'
		: 'the embedding model has not been downloaded, and its runtime is not installed';
	return {problem, isDownloadable: false, installCommand: runtimeInstallCommand()};
}
