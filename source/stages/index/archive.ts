// A file of entries that is over its client's budget gives up its oldest sections to a file beside it.
import type {Draft} from '../../kb/draft.ts';
import {create, rewrite} from '../../kb/edits.ts';
import {topOf} from '../../kb/entries/append-entry.ts';
import {type BudgetUse, describeUse, measureUse} from '../../kb/entries/budget.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import type {IndexEntry} from '../../kb/index-entries.ts';
import {isEditable} from '../../kb/protection.ts';
import {markdownTarget} from '../../kb/write-links.ts';
import {blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import type {Section} from '../../note/sections.ts';
import {appendParagraph, applySplices, nextLineStart} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {PassContext, StageResult} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {plural} from '../../support/text.ts';
import {oldestFirst} from './old-sections.ts';

const pointerTitle = 'Older sections';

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

/** Whether a line of an index links a file that old sections moved to. */
export function isArchivePointer({text}: Note, {from, to}: IndexEntry): boolean {
	return text.slice(from, to).includes(`[${pointerTitle}]`);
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
			? `- [${pointerTitle}](${markdownTarget(file.path, path)}) — moved here on ${today}`
			: '';
	// The link goes at the top, where no heading gives it another meaning and the agent is sure to load it.
	const textWithout = (sections: readonly Section[]): string => {
		const rest = applySplices(file.text, removeRanges(file.text, inTextOrder(sections)));
		if (!pointer) return rest;
		const [above, below] = [rest.slice(0, topOf(file)), rest.slice(topOf(file))];
		return below.trim() === ''
			? applySplices(above, [appendParagraph(above, pointer)])
			: `${above}${pointer}\n\n${below}`;
	};
	const fits = (sections: readonly Section[]): boolean =>
		measureUse(file.with({text: textWithout(sections)}), use.client, use.budget).cutAt === undefined;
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
			notices: [
				`For ${path}: ${moving.map(({heading}) => `"${maskSecrets(blockText(file.text, heading))}"`).join(', ')}.`,
			],
			choices: [
				accept('Move', [rewrite(file, [{from: 0, to: file.text.length, text: textWithout(moving)}]), archive], {
					sources: [pointer],
				}),
			],
		},
	];
}

function freePath(draft: Draft, stem: string, taken: ReadonlySet<string>): string {
	for (let count = 1; ; count++) {
		const path = count === 1 ? `${stem}.md` : `${stem}-${count}.md`;
		if (!draft.files.has(path) && !taken.has(path)) return path;
	}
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
