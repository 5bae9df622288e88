import {type Embedder, meaningText} from '../../source/compare/neighbours/by-meaning.ts';
import type {Draft} from '../../source/kb/draft.ts';
import {readUserConfig} from '../../source/kb/user-config.ts';
import {hubSettings} from '../../source/meaning/hub.ts';
import type {Meaning} from '../../source/meaning/meaning.ts';
import {model} from '../../source/meaning/model.ts';
import {type NoMeaning, openMeaning} from '../../source/meaning/open.ts';
import type {Progress} from '../../source/meaning/progress.ts';
import {lazy} from '../../source/support/memoize.ts';
import {tell, warn} from './output.ts';
import {eraseProgressBar, progressBar} from './progress-bar.ts';

export type MeaningFlags = {readonly semantic?: boolean; readonly offline?: boolean};

let hasToldOfWords = false;

/** The pass compares by meaning only when `--semantic` or the config asks for it. */
export async function embedderForPass({kb, notes}: Draft, flags: MeaningFlags): Promise<Embedder | undefined> {
	if (!(flags.semantic || readUserConfig().semantic)) return undefined;
	let isPlanning = false;
	const bar = progressBar('Reading the notes');
	const meaning = await openModel(kb.root, flags, (done, total) => isPlanning || bar(done, total));
	if ('problem' in meaning) {
		warn(`Comparing by words only: ${explain(meaning)}`);
		return undefined;
	}
	// The long first reading happens here, before a review takes over the screen.
	await meaning.embed(notes.map(meaningText));
	isPlanning = true;
	return meaning.embed;
}

/** A search uses the model whenever it is there. Without it, this says so once. */
export async function meaningForSearch(
	root: string,
	flags: MeaningFlags,
	wantsDownload?: () => Promise<boolean>,
): Promise<Meaning | undefined> {
	const bar = progressBar('Reading the notes');
	let meaning = await openModel(root, flags, bar);
	if ('problem' in meaning && meaning.isDownloadable && !isOffline(flags) && (await wantsDownload?.()))
		meaning = await openModel(root, {...flags, semantic: true}, bar);
	if (!('problem' in meaning)) return meaning;
	if (!hasToldOfWords) tell(`Searching by words only: ${explain(meaning)}`);
	hasToldOfWords = true;
	return undefined;
}

async function openModel(root: string, flags: MeaningFlags, onEmbed: Progress): Promise<Meaning | NoMeaning> {
	const config = readUserConfig();
	const announce = lazy(() => tell(`Downloading ${model.repository} (24 MB), once.`));
	const bar = progressBar('Downloading');
	const meaning = await openMeaning(root, {
		folder: config.semantic_model,
		mayDownload: (flags.semantic || config.semantic) && !isOffline(flags),
		onDownload: (done, total) => {
			announce();
			if (hubSettings().showsProgress) bar(done, total);
		},
		onEmbed,
	});
	eraseProgressBar();
	return meaning;
}

function explain({problem, isDownloadable, installCommand}: NoMeaning): string {
	// The command ends the line, with no full stop, so that it can be copied.
	if (installCommand) return `${problem}. Install the runtime with: ${installCommand}`;
	return `${problem}.${isDownloadable ? ' dream search --semantic fetches it.' : ''}`;
}

function isOffline({offline}: MeaningFlags): boolean {
	return offline === true || hubSettings().isOffline;
}
