import * as z from 'zod/mini';
import {descriptionOf, keysOf, type Statement} from '../../compare/statements.ts';
import {checkCorrection} from '../../correction/check.ts';
import {replacementOf} from '../../correction/passages.ts';
import {findPassage, findQuote} from '../../judge/checks/quotes.ts';
import {assertRewordable, readCorrection} from '../../judge/checks/rewrites.ts';
import {defineKind, upTo} from '../../judge/kinds.ts';
import {documentOf, makeQuestion} from '../../judge/make-question.ts';
import {askAndRead, type DraftOffer, offersFrom, reasonOf} from '../../judge/offers.ts';
import {askSurvey} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {tokenize} from '../../language/tokenize.ts';
import type {Note} from '../../note/note.ts';
import type {Question} from '../../pass/question.ts';
import {keepValid} from '../../pass/rejection.ts';
import type {JudgedContext, ProposeWithJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {countShared, unique, uniqueBy} from '../../support/collections.ts';
import {digest} from '../../support/hash.ts';
import {shorten} from '../../support/text.ts';
import {checkSources, isDueForRefresh, type SourceCheck} from '../../web/check-sources.ts';

const refreshKind = defineKind({
	name: 'refresh',
	task: `Each question names a note and the "source" page that it was taken from, as that page is today. List each sentence of the note that the page now contradicts, quote the passage of the page that shows it, and correct the sentence, changing only what the passage changes. A sentence that the page does not mention is not wrong.`,
	answer: {
		changes: upTo(8, z.strictObject({old: z.string(), passage: z.string(), new: z.string(), reason: z.string()})),
	},
	perCall: 10,
});

const passagesPerClaim = 3;
const maxPassageLength = 600;
const maxPassages = 12;

/** Adds a model's corrections for the notes whose sources rules could neither confirm nor word. */
export const propose: ProposeWithJudge = async (draft, context, byRules) => {
	await askSurvey(draft, context);
	const {offers, findings} = await byRules();
	const {judge, fetch, today} = context;
	if (!fetch) return {offers, findings};
	const settled = new Set(offers.flatMap(({notes}) => notes));
	const due = draft.notes.filter(
		note => isDueForRefresh(note, today) && !settled.has(note) && mayRewrite(note, draft, today),
	);
	const excerpts = await Promise.all(
		due.map(async note => ({note, excerpt: excerptOf(await checkSources(note, fetch))})),
	);
	const questions = excerpts.flatMap(({note, excerpt}) => (excerpt ? questionOf(draft, note, excerpt, context) : []));
	// The old value goes on the word of a stranger's page, so this counts as forgetting.
	return {offers: [...offers, ...offersFrom(await askAndRead(questions, judge), 'forgetting', judge)], findings};
};

/** The paragraphs that bear on the open claims. The rest of a page would cost tokens, and its every change a call. */
function excerptOf({changed, unconfirmed, fetched}: SourceCheck): string {
	const open = [...changed.map(({statement}) => statement), ...unconfirmed];
	if (open.length === 0) return '';
	const paragraphs = fetched
		.flatMap(source => (source.kind === 'page' ? maskSecrets(source.text).split(/\n\s*\n|\n(?=[-*|])/) : []))
		.map(text => ({text: shorten(text, maxPassageLength), keys: keysOf(tokenize(text.slice(0, maxPassageLength)))}));
	const nearest = ({tokens}: Statement): string[] =>
		paragraphs
			.map(({text, keys}) => ({text, shared: countShared(keysOf(tokens), keys)}))
			.filter(({shared}) => shared >= 2)
			.sort((a, b) => b.shared - a.shared)
			.slice(0, passagesPerClaim)
			.map(({text}) => text);
	return unique(open.flatMap(nearest)).slice(0, maxPassages).join('\n\n');
}

function questionOf(
	draft: Draft,
	note: Note,
	source: string,
	{judge, today}: JudgedContext,
): Question<DraftOffer | undefined> {
	return makeQuestion(refreshKind, {
		subjects: [judge.identify(draft, note), digest(source)],
		notes: [note],
		show: () => ({documents: documentOf(note), fields: {note: note.path, source}}),
		read(reply, reportProblem): DraftOffer | undefined {
			const read = keepValid(reply.changes, reportProblem, change => {
				const statement = findQuote(note, change.old);
				const passage = findPassage(source, change.passage);
				if (statement !== descriptionOf(note)) assertRewordable(note, statement);
				const {text} = readCorrection(note, statement, tokenize(passage), change.new);
				return {old: [statement] as const, text, passage, reason: reasonOf(change.reason)};
			});
			const changes = uniqueBy(read, ({old}) => old[0]);
			if (changes.length === 0) return undefined;
			const edits = changes.map(({old, text}) => replacementOf(note, old[0].claim, text));
			const {choice} = checkCorrection(
				draft,
				{evidence: [], edits, sources: changes.map(({passage}) => passage)},
				today,
			);
			return {
				notes: [note],
				topic: 'reworded',
				summary: shorten(changes.map(({text}) => text).join(' '), 100),
				reason: changes.map(({reason, passage}) => `${reason} The source says: "${shorten(passage, 300)}"`).join(' '),
				evidence: changes.map(({old}) => quote(note, old[0].claim)),
				choices: [choice],
			};
		},
	});
}
