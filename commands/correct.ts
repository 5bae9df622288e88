import fs from 'node:fs';
import {text as readText} from 'node:stream/consumers';
import type {Correction} from '../source/correction/correction.ts';
import {parseCorrections} from '../source/correction/parse.ts';
import type {Draft} from '../source/kb/draft.ts';
import {isMarkdownFile} from '../source/kb/locate.ts';
import {readOnly} from '../source/kb/read-file.ts';
import {decode} from '../source/note/encoding.ts';
import type {PassOptions} from '../source/run/options.ts';
import {prepareToWrite} from '../source/run/prepare-to-write.ts';
import {readKbToChange} from '../source/run/read-kb.ts';
import {type Item, itemsFor, itemsForSentence} from '../source/stages/correct/review.ts';
import {type Day, dayOf} from '../source/support/days.ts';
import {UsageError} from '../source/support/errors.ts';
import {isFolder} from '../source/support/files.ts';
import {parseFile} from '../source/support/schema.ts';
import {shellQuote} from '../source/support/text.ts';
import {chooseKbs} from './cli/choose-kbs.ts';
import type {KbFlags} from './cli/flags.ts';
import {stderrFrontend} from './cli/frontend.ts';
import {print, tell, warn} from './cli/output.ts';
import {usesScreen} from './cli/terminal.ts';
import {applyCorrections} from './correct/apply.ts';
import {printCorrections} from './correct/dry-run.ts';
import {chooseInLines} from './correct/line-mode.ts';
import {checkAgentFlags} from './pass/agent-flags.ts';

type CorrectFlags = KbFlags &
	PassOptions & {
		readonly from?: string;
		readonly dryRun?: boolean;
		readonly diff?: boolean;
		readonly plain?: boolean;
	};

/** One fact, and not a pasted page. */
const maxSentenceLength = 1000;

/** `dream correct "<what is true>"`, or `--from <file>`: puts a fact right wherever it stands, in one run. */
export async function correct(
	first: string | undefined,
	second: string | undefined,
	flags: CorrectFlags,
): Promise<void> {
	const {sentence, path} = readArguments(first, second, flags);
	checkAgentFlags(flags);
	if (flags.from !== undefined && flags.agent !== undefined)
		throw new UsageError(
			'The corrections of --from are ready, so --agent has nothing to draft',
			'Give only one of them.',
		);
	const given = flags.from === undefined ? undefined : await readCorrections(flags.from);
	const {root, memories = []} = await chooseKbs(path, flags);
	for (const memory of memories)
		tell(`This corrects the instruction files. For the notes, give ${shellQuote(memory)}.`);
	const isDryRun = flags.dryRun || flags.json;
	if (!isDryRun) await prepareToWrite(root, {}, warn);
	const onDisk = await readKbToChange(root, flags, warn);
	const loaded = isDryRun ? asIfWritable(onDisk) : onDisk;
	const today = dayOf(Date.now());
	const items = await itemsToOffer(loaded, {sentence, given: given?.corrections, today}, flags);

	const ifNone = sentence === undefined ? 'No corrections are waiting.' : 'No passage says otherwise.';
	if (isDryRun) return printCorrections(loaded, items, given?.problems ?? [], {...flags, ifNone});
	for (const problem of given?.problems ?? []) warn(problem);
	if (usesScreen(flags) && (!given || items.length > 0)) {
		const {showCorrections} = await import('../components/correct/Correct.tsx');
		return applyCorrections(
			await showCorrections(loaded, today, sentence === undefined && items.length === 0 ? {} : {items, sentence}),
			flags,
		);
	}
	if (flags.from === '-')
		tell('The corrections took up the input, so nothing can be answered. To apply them, give a file.');
	if (sentence === undefined && items.length === 0) return print(ifNone);
	return applyCorrections(await chooseInLines(loaded, today, items, sentence), {});
}

type Subject = {readonly sentence?: string; readonly given?: readonly Correction[]; readonly today: Day};

async function itemsToOffer(loaded: Draft, {sentence, given, today}: Subject, flags: CorrectFlags): Promise<Item[]> {
	if (given)
		return itemsFor(
			loaded,
			given.map(correction => ({correction})),
			today,
		);
	if (sentence !== undefined && flags.agent === undefined) return itemsForSentence(loaded, sentence, today);
	const {draftedItems, waitingItems} = await import('../source/run/waiting-corrections.ts');
	return sentence === undefined
		? waitingItems(loaded, flags, stderrFrontend)
		: draftedItems(loaded, sentence, flags, stderrFrontend);
}

/** A lone argument is the KB's path with `--from`, or where it names a folder or a markdown file. */
function readArguments(
	first: string | undefined,
	second: string | undefined,
	{from}: CorrectFlags,
): {sentence?: string; path?: string} {
	if (second === undefined && (first === undefined || from !== undefined || isFolder(first) || isMarkdownFile(first)))
		return {path: first};
	if (from !== undefined)
		throw new UsageError('A sentence and --from each say what to correct', 'Give only one of them.');
	const sentence = first?.trim() ?? '';
	if (sentence === '' || sentence.length > maxSentenceLength)
		throw new UsageError(
			sentence === '' ? 'The sentence is empty' : `The sentence is over ${maxSentenceLength} characters`,
			'Say what is true: dream correct "Builds run on Buildkite, not on Jenkins."',
		);
	return {sentence, path: second};
}

async function readCorrections(file: string): Promise<ReturnType<typeof parseCorrections>> {
	if (file === '-') return parseCorrections(await readText(process.stdin), 'The input');
	return parseCorrections(
		parseFile(file, () => decode(fs.readFileSync(file)).text),
		file,
	);
}

/** A dry run writes nothing, so it can show what would change in a read-only copy too. */
function asIfWritable(loaded: Draft): Draft {
	const files = [...loaded.files].map(
		([path, note]) => [path, note.unwritable === readOnly ? note.with({unwritable: undefined}) : note] as const,
	);
	return loaded.with({files: new Map(files)});
}
