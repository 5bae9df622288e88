// A file of entries that is over its client's budget gives up its oldest sections to a file beside it.
import type {Draft} from '../../kb/draft.ts';
import {create, rewrite} from '../../kb/edits.ts';
import {type BudgetUse, describeUse, measureUse} from '../../kb/entries/budget.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {isEditable} from '../../kb/protection.ts';
import {markdownTarget} from '../../kb/write-links.ts';
import {anyOf} from '../../language/word-lists.ts';
import {blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {type Section, sectionsOf} from '../../note/sections.ts';
import {insertAt, nextLineStart, overlaps, rangeAt, type Splice} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {PassContext, StageResult} from '../../pass/stage.ts';
import {compareText, unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {plural} from '../../support/text.ts';
import {dayIn} from '../inbox/labels.ts';

const finished = anyOf('finishedStatuses');

/** "Done", "Migration (completed)" and "Migration: done" are finished. "Definition of done" is not. */
const finishedHeading = new RegExp(
	String.raw`^\W*${finished}\W*$|^\W*${finished}\s*[:\])]|[(\[:—–✅-]\s*${finished}\W*$`,
	'iu',
);
const finishedStatus = new RegExp(String.raw`^\W*status\W+${finished}\W*$`, 'im');

export function archiveOldSections(draft: Draft, {today}: PassContext): StageResult {
	const uses = draft.entryFiles.flatMap(entryFile => {
		const {client, budget} = entryFile.memory;
		const use = client && budget && measureUse(entryFile.file, client, budget);
		return use?.cutAt === undefined ? [] : {entryFile, use, cutAt: use.cutAt};
	});
	return {
		offers: uses.flatMap(({entryFile, use}) => offerOf(draft, entryFile, use, today)),
		// An index of Claude Code's is reported with the entries that it hides.
		findings: uses.flatMap(({use, cutAt}) =>
			use.file.role === 'index' && use.budget.lines ? [] : findingOf(use, cutAt),
		),
	};
}

function findingOf(use: BudgetUse, cutAt: number): Finding {
	const {file, client} = use;
	const effect = client === 'Hermes' ? 'refuses to add to it until it is shorter' : 'does not load all of it';
	const evidence = [quote(file, {from: cutAt, to: nextLineStart(file.text, cutAt)})];
	return quotedFinding('index-over-budget', 'error', evidence, `It has ${describeUse(use)}. ${client} ${effect}.`);
}

function offerOf(draft: Draft, {file, memory}: EntryFile, use: BudgetUse, today: Day): Offer[] {
	if (memory.archiveFolder === undefined || !isEditable(file, draft)) return [];
	const path = freePath(draft, `${folderOf(file.path)}${memory.archiveFolder}archive-${today}`, memory.takenPaths);
	// OpenClaw searches its folder. Claude Code opens only what it is told of.
	const pointer =
		use.client === 'Claude Code'
			? `- [Older sections](${markdownTarget(file.path, path)}) — moved here on ${today}`
			: '';
	const splicesFor = (sections: readonly Section[]): Splice[] => [
		...(pointer ? [pointerAt(file, pointer)] : []),
		...removeRanges(file.text, inTextOrder(sections)),
	];
	const fits = (sections: readonly Section[]): boolean =>
		measureUse(file.edited(splicesFor(sections)), use.client, use.budget).cutAt === undefined;
	const moving = inTextOrder(fewestThatFit(oldestFirst(file, today), fits));
	if (moving.length === 0) return [];

	const archive = {...create(path, withTheirHeadings(file, moving)), writtenIn: file.path};
	return [
		{
			trust: 'likely',
			notes: [file],
			topic: 'archive',
			summary: `move ${plural(moving.length, 'old section')} of ${file.path} to ${path}`,
			reason: `It has ${describeUse(use)}. Its oldest dated or finished sections move word for word, and ${use.client} can still reach them.`,
			evidence: moving.map(({heading}) => quote(file, heading)),
			choices: [accept('Move', [rewrite(file, splicesFor(moving)), archive], {sources: [pointer]})],
		},
	];
}

function freePath(draft: Draft, stem: string, taken: ReadonlySet<string>): string {
	for (let count = 1; ; count++) {
		const path = count === 1 ? `${stem}.md` : `${stem}-${count}.md`;
		if (!draft.files.has(path) && !taken.has(path)) return path;
	}
}

/** Above the first section, where no heading gives it another meaning and the agent is sure to load it. */
function pointerAt(file: Note, pointer: string): Splice {
	return insertAt(sectionsOf(file)[0]?.from ?? file.bodyFrom, `${pointer}\n\n`);
}

/** The outermost sections that may move. Finished work with no date goes first. */
function oldestFirst(file: Note, today: Day): Section[] {
	const staying = [...file.locked, ...indexEntries(file)].sort((a, b) => a.from - b.from);
	const movable: (Section & {day: string})[] = [];
	for (const section of sectionsOf(file)) {
		const day = dayIn(blockText(file.text, section.heading)) ?? (isFinished(file, section) ? '' : undefined);
		const isOpen = /^\s*[-*+] \[ \]/m.test(file.text.slice(section.from, section.to));
		if (day === undefined || day > today || isOpen || rangeAt(movable, section.from)) continue;
		if (!staying.some(range => overlaps(range, section))) movable.push({...section, day});
	}
	return movable.toSorted((a, b) => compareText(a.day, b.day));
}

function isFinished({text}: Note, {heading, blocks, from, to}: Section): boolean {
	const items = blocks.filter(({kind}) => kind === 'item');
	const hasOwnStatus =
		blocks.every(block => block === heading || block.level === 0) && finishedStatus.test(text.slice(from, to));
	return (
		finishedHeading.test(blockText(text, heading)) ||
		hasOwnStatus ||
		(items.length > 0 && items.every(item => /^\[x\]/i.test(blockText(text, item))))
	);
}

/** The shortest start of a list that fits, or all of it if none does. */
function fewestThatFit(sections: readonly Section[], fits: (some: readonly Section[]) => boolean): Section[] {
	let [low, high] = [1, sections.length];
	while (low < high) {
		const middle = (low + high) >> 1;
		if (fits(sections.slice(0, middle))) high = middle;
		else low = middle + 1;
	}
	return sections.slice(0, high);
}

function inTextOrder(sections: readonly Section[]): Section[] {
	return sections.toSorted((a, b) => a.from - b.from);
}

/** Under the headings that they had, the title too, so that they still mean the same. */
function withTheirHeadings({text}: Note, sections: readonly Section[]): string {
	const ranges = unique(sections.flatMap(section => [...section.heading.headings, section]));
	return `${ranges.map(({from, to}) => text.slice(from, to).trimEnd()).join('\n\n')}\n`;
}
