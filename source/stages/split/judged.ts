import * as z from 'zod/mini';
import {keysOf, statementsOf} from '../../compare/statements.ts';
import {findQuote} from '../../judge/checks/quotes.ts';
import {readSummary} from '../../judge/checks/wording.ts';
import {defineKind, upTo} from '../../judge/kinds.ts';
import {documentOf, makeQuestion} from '../../judge/make-question.ts';
import {askAndRead, type DraftOffer, offersFrom, reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {create, tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {FileNamer} from '../../kb/new-notes.ts';
import {isEditable, mayRemove} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import type {Token} from '../../language/tokens.ts';
import {removeRanges} from '../../note/claims.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, applySplices, contains, type Range} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {accept} from '../../pass/proposal.ts';
import type {Judge, Question} from '../../pass/question.ts';
import {quoted, Rejection} from '../../pass/rejection.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';
import {countShared, unique} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {itemsOf} from '../inbox/items.ts';
import {nameWordsOf} from '../shared/describe.ts';
import {inheritFrontmatter} from './inherit-frontmatter.ts';

const splitKind = defineKind({
	name: 'split',
	task: `Each question names a note. An agent recalls a note by its description, so a second, unrelated fact in it is never found. If the note holds such facts, list those that should move out: for each, quote the first line of every section, paragraph or top-level bullet that belongs to it, and give a one-line description in the note's own words. The text moves unchanged, and the note's main subject stays. A rule with its reasons, the steps of a procedure and a table are each one fact. Most notes need no split: list no parts.`,
	answer: {parts: upTo(6, z.strictObject({quotes: upTo(12, z.string()), description: z.string()})), reason: z.string()},
	perCall: 20,
	besideAudit: 'on request',
});

type Part = {readonly ranges: readonly Range[]; readonly description: string};

type Division = {readonly note: Note; readonly parts: readonly Part[]; readonly reason: string};

/** A passage with fewer of its words elsewhere in the note than this may be about something else. */
const maxShared = 0.15;
const minWords = 4;

/** Moves the unrelated facts of a note out, word for word. The model only says which, and describes them. */
export async function propose(draft: Draft, {compare, judge, today}: JudgedContext): Promise<StageResult> {
	if (!draft.kb.layout.trust.split) return {offers: []};
	// A merged note carries `source: dream`, and splitting it could undo the merge.
	const isOpen = (note: Note): boolean =>
		note.frontmatter !== undefined && note.fields.source !== 'dream' && note.locked.length === 0;
	const notes = draft.noteFiles.filter(
		note => isOpen(note) && isEditable(note, draft) && !judge.isWrittenByDream(draft, note) && hasStrayPassage(note),
	);
	const answers = await askAndRead(
		notes.map(note => questionOf(draft, note, judge)),
		judge,
	);
	const {disputed} = await compare(draft);
	const isFree = (note: Note): boolean => !disputed.has(note) && mayRemove(note, draft, today);
	const namer = new FileNamer(draft);
	const drafted = answers.map(({value, ...rest}) => ({
		...rest,
		value: value && isFree(value.note) ? splitOf(draft, value, namer) : undefined,
	}));
	return {offers: offersFrom(drafted, 'rewording', judge)};
}

/** What can move by itself: a whole section, or above the first of them a paragraph or bullet with what belongs to it. */
const passagesOf = memoize((note: Note): Range[] => {
	const headings = note.blocks.filter(block => block.kind === 'heading' && block !== note.titleHeading);
	const tops = headings.filter(block => block.headings.every(outer => outer === note.titleHeading));
	const {bodyFrom, text} = note;
	const opening = itemsOf(note.with({text: text.slice(bodyFrom, tops[0]?.from)})).filter(({kind}) => kind === 'text');
	return [
		...opening.map(({from, to}) => ({from: from + bodyFrom, to: to + bodyFrom})),
		...tops.map(({from}, index) => ({from, to: tops[index + 1]?.from ?? text.length})),
	];
});

const hasStrayPassage = memoize((note: Note): boolean => {
	const passages = passagesOf(note).map(range => keysOf(wordsIn(note, [range])));
	const counts = new Map<string, number>();
	for (const key of passages.flatMap(keys => [...keys])) counts.set(key, (counts.get(key) ?? 0) + 1);
	const common = new Set([...counts].flatMap(([key, count]) => (count > 1 ? key : [])));
	return (
		passages.length > 1 &&
		passages.some(keys => keys.size >= minWords && countShared(keys, common) < keys.size * maxShared)
	);
});

function wordsIn(note: Note, ranges: readonly Range[]): Token[] {
	return statementsOf(note).flatMap(({claim, tokens}) => (ranges.some(range => contains(range, claim)) ? tokens : []));
}

function questionOf(draft: Draft, note: Note, judge: Judge): Question<Division | undefined> {
	const passageAt = (typed: string): Range => {
		const {claim} = findQuote(note, typed);
		const passage = passagesOf(note).find(range => contains(range, claim));
		if (!passage) throw new Rejection(`${quoted(typed)} cannot move by itself`);
		return passage;
	};
	return makeQuestion(splitKind, {
		subjects: [judge.identify(draft, note)],
		notes: [note],
		show: () => ({documents: documentOf(note), fields: {note: note.path}}),
		read(reply): Division | undefined {
			const parts = reply.parts.map(({quotes, description}) => {
				const ranges = unique(quotes.map(passageAt)).sort((a, b) => a.from - b.from);
				if (keysOf(wordsIn(note, ranges)).size < minWords) throw new Rejection('a part says too little to be a note');
				return {ranges, description: readSummary(description, wordsIn(note, ranges), note)};
			});
			if (parts.length === 0) return undefined;
			const moved = parts.flatMap(({ranges}) => ranges);
			if (unique(moved).length < moved.length) throw new Rejection('two parts share a section or paragraph');
			if (moved.length === passagesOf(note).length) throw new Rejection(`nothing would be left of ${note.origin}`);
			return {note, parts, reason: reasonOf(reply.reason)};
		},
	});
}

function splitOf(draft: Draft, {note, parts, reason}: Division, namer: FileNamer): DraftOffer {
	const pieces = parts.map(({ranges, description}) => {
		const body = ranges.map(({from, to}) => note.text.slice(from, to).trimEnd()).join('\n\n');
		const stem = namer.stemFor(note.fields.type, nameWordsOf(note, description));
		const path = `${folderOf(note.path)}${stem}.md`;
		const head = inheritFrontmatter(draft, note, {name: yamlString(stem), description: yamlString(description)}, []);
		return {stem, edit: create(path, `${head}\n${body}\n\nRelated: [[${wikiTarget(draft, path, note)}]]\n`)};
	});
	const moved = parts.flatMap(({ranges}) => ranges).sort((a, b) => a.from - b.from);
	const rest = applySplices(note.text, removeRanges(note.text, moved));
	const related = appendParagraph(rest, `Related: ${pieces.map(({stem}) => `[[${stem}]]`).join(', ')}`);
	const whole = {from: 0, to: note.text.length, text: applySplices(rest, [related])};
	return {
		notes: [note],
		topic: 'judged',
		summary: `move out ${pieces.map(({stem}) => stem).join(', ')}`,
		reason,
		evidence: moved
			.flatMap(range => note.claims.find(claim => contains(range, claim)) ?? [])
			.map(claim => quote(note, claim)),
		choices: [accept('Split', [tidy(note, [whole]), ...pieces.map(({edit}) => edit)])],
	};
}
