import * as z from 'zod/mini';
import {countCommon, wordIdsOf} from '../../compare/neighbours/profile.ts';
import {statementsOf} from '../../compare/statements.ts';
import {readRewrites, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {readSummary} from '../../judge/checks/wording.ts';
import {defineKind, rewriteList, rewriteRules} from '../../judge/kinds.ts';
import {makeQuestion} from '../../judge/make-question.ts';
import {askAndRead, type DraftOffer, offersFrom, reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {create} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {FileNamer, writeNote} from '../../kb/new-notes.ts';
import type {Note} from '../../note/note.ts';
import {applySplices, contains, replaceRange} from '../../note/splice.ts';
import {accept, type Removal} from '../../pass/proposal.ts';
import type {Question} from '../../pass/question.ts';
import {Rejection} from '../../pass/rejection.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';
import {groupBy} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {digest} from '../../support/hash.ts';
import {nameWordsOf} from '../shared/describe.ts';
import type {Capture} from './capture.ts';
import {capturesIn} from './judged-items.ts';
import {cutOut} from './settle-file.ts';

const episodesKind = defineKind({
	name: 'episodes',
	task: `Each question lists "items" that were jotted down at different times and look alike. If several tell of the same thing happening again, say what they teach: a "fact", a "procedure" or a "gotcha". Otherwise answer "none", with no rewrites. Give a one-line description in the items' own words, and word the lesson as rewrites of at least two items. ${rewriteRules}`,
	answer: {
		lesson: z.enum(['none', 'fact', 'procedure', 'gotcha']),
		description: z.string(),
		rewrites: rewriteList,
		reason: z.string(),
	},
	perCall: 10,
});

/** What some episodes teach. `body` is their own text, with the model's checked rewrites. */
type Lesson = {
	readonly episodes: readonly Capture[];
	readonly tag: string;
	readonly description: string;
	readonly body: Note;
	readonly removes: readonly Removal[];
	readonly reason: string;
};

type Group = readonly [Capture, ...Capture[]];

/** Items are compared each with each, so a huge inbox is taken this many at a time. */
const maxItems = 500;
const maxEpisodes = 8;

/** Makes one note of inbox items that tell of the same thing happening again. */
export async function propose(draft: Draft, {judge, today}: JudgedContext): Promise<StageResult> {
	const byHeadings = groupBy(capturesIn(draft, today).slice(0, maxItems), headingsOf);
	const answers = await askAndRead([...byHeadings.values()].flatMap(groupsIn).map(questionOf), judge);
	const namer = new FileNamer(draft);
	const drafted = answers.map(checked => ({
		...checked,
		value: checked.value && noteFor(draft, checked.value, namer, today),
	}));
	return {offers: offersFrom(drafted, 'rewording', judge)};
}

function headingsOf({words}: Capture): string {
	return words.text.slice(0, words.blocks.find(({kind}) => kind !== 'heading')?.from);
}

function groupsIn(captures: readonly Capture[]): Group[] {
	const left = new Set(captures);
	const groups: Group[] = [];
	for (const first of left) {
		left.delete(first);
		const others = [...left].filter(other => areAlike(first.words, other.words)).slice(0, maxEpisodes - 1);
		for (const other of others) left.delete(other);
		if (others.length > 0) groups.push([first, ...others]);
	}
	return groups;
}

function areAlike(a: Note, b: Note): boolean {
	const [first, second] = [wordIdsOf(a), wordIdsOf(b)];
	return countCommon(first, second) >= Math.max(3, Math.min(first.length, second.length) / 2);
}

function questionOf(group: Group): Question<Lesson | undefined> {
	// The items are read as one note, so that their rewrites get the checks of any other.
	let text = headingsOf(group[0]);
	const places = group.map(capture => {
		const from = text.length;
		text += `${capture.item.text}\n\n`;
		return {capture, from, to: text.length};
	});
	const joined = group[0].words.with({text});
	return makeQuestion(episodesKind, {
		subjects: [digest(text)],
		notes: group.map(({file}) => file),
		show: () => ({documents: {}, fields: {items: group.map(({item}) => item.text)}}),
		read({lesson, description, rewrites, reason}, reportProblem): Lesson | undefined {
			if (lesson === 'none') return undefined;
			const reworded = readRewrites(joined, rewrites, reportProblem);
			const used = places.filter(place => reworded.some(({old}) => old.some(({claim}) => contains(place, claim))));
			if (used.length < 2) throw new Rejection('a lesson must carry at least two items');
			const {splices, removes} = spliceRewrites(joined, reworded);
			const blanked = places
				.filter(place => !used.includes(place))
				.map(({from, to}) => replaceRange({from, to: to - 2}, ''));
			const body = joined.with({text: applySplices(text, [...splices, ...blanked]).replace(/\n{3,}/g, '\n\n')});
			return {
				episodes: used.map(({capture}) => capture),
				tag: lesson,
				description: readSummary(
					description,
					statementsOf(joined).flatMap(({tokens}) => tokens),
					joined,
				),
				body,
				removes,
				reason: reasonOf(reason),
			};
		},
	});
}

/** The note is inferred, so it has `source: dream` and no authority. */
function noteFor(
	draft: Draft,
	{episodes, tag, description, body, removes, reason}: Lesson,
	namer: FileNamer,
	today: Day,
): DraftOffer {
	const type = 'reference';
	const stem = namer.stemFor(type, nameWordsOf(body, description));
	const dates = {created: today, updated: today};
	const text = writeNote(draft, {
		stem,
		description,
		type,
		tags: [tag],
		...dates,
		body: body.text,
		extra: {source: 'dream'},
	});
	const edits = [
		create(`${draft.kb.notesFolder}${stem}.md`, text),
		...episodes.map(({file, item}) => cutOut(file, [item])),
	];
	return {
		notes: episodes.map(({file}) => file),
		topic: `lesson ${digest(body.text)}`,
		summary: `${episodes.length} episodes as one ${tag}: ${description}`,
		reason,
		evidence: episodes.map(({file, item}) => quote(file, item)),
		choices: [accept('Make one note', edits, {removes: [...removes, ...episodes.flatMap(({omitted}) => omitted)]})],
	};
}
