import * as z from 'zod/mini';
import {statementsOf} from '../../compare/statements.ts';
import {checkCorrection} from '../../correction/check.ts';
import {replacementOf} from '../../correction/passages.ts';
import {findQuote} from '../../judge/checks/quotes.ts';
import {assertRewordable, readCorrection} from '../../judge/checks/rewrites.ts';
import {assertCarries} from '../../judge/checks/wording.ts';
import {defineKind} from '../../judge/kinds.ts';
import {documentOf, makeQuestion} from '../../judge/make-question.ts';
import {reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {displayName} from '../../kb/kb.ts';
import {isEditable} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Choice, ChoiceKind, Contender, Offer} from '../../pass/proposal.ts';
import type {Question} from '../../pass/question.ts';
import type {JudgedContext} from '../../pass/stage.ts';
import type {Day} from '../../support/days.ts';
import {digest} from '../../support/hash.ts';

const correctionKind = defineKind({
	name: 'correction',
	task: `Each question gives a user's "correction", and the "sentence" of a spec that it contradicts. Reword that sentence so that the spec says what the user said. Keep every name, number and negation of the correction, keep what it does not dispute, and add nothing. Answer null if it does not correct that sentence.`,
	answer: {new: z.nullable(z.string()), reason: z.string()},
	perCall: 10,
});

type Rewording = {readonly choice: Choice; readonly reason: string};

/** Where a user's note contradicts a spec, letting the user win rewords the spec's sentence instead of retiring it. */
export async function withCorrections(
	offers: readonly Offer[],
	draft: Draft,
	{judge, today}: JudgedContext,
): Promise<Offer[]> {
	const questions = offers.map(offer => questionAbout(draft, offer, today));
	await judge.ask(questions.filter(question => question !== undefined));
	return offers.map((offer, index) => {
		const question = questions[index];
		const checked = question && judge.answerTo(question);
		if (!checked?.value) return offer;
		const {choice, reason} = checked.value;
		const alternative: ChoiceKind = choice.kind === 'a' ? 'a-alt' : 'b-alt';
		const others = offer.choices
			.filter(({kind}) => kind !== alternative)
			.map(other => (other.kind === choice.kind ? {...other, kind: alternative} : other));
		return {...offer, choices: [choice, ...others], reason: `${offer.reason} ${reason}`, author: checked.author};
	});
}

function questionAbout(draft: Draft, {contenders}: Offer, today: Day): Question<Rewording | undefined> | undefined {
	const user = contenders?.find(({note}) => speaksForUser(note));
	const spec = contenders?.find(({note}) => isSpec(note) && note !== user?.note);
	const [correction, sentence] = [onlyPassageOf(user), onlyPassageOf(spec)];
	if (!user || !spec || !correction || !sentence || !isEditable(spec.note, draft)) return undefined;
	const {note} = spec;
	const old = statementsOf(note).find(({claim}) => quote(note, claim).text === sentence);
	if (!old || note.isLockedAt(old.claim.from)) return undefined;

	return makeQuestion(correctionKind, {
		subjects: [digest(correction), digest(sentence)],
		notes: [note, user.note],
		show: () => ({documents: documentOf(note), fields: {spec: note.path, sentence, correction}}),
		read(reply) {
			if (reply.new === null) return undefined;
			assertRewordable(note, old);
			const {tokens} = findQuote(user.note, correction);
			const wording = readCorrection(note, old, tokens, reply.new);
			assertCarries(wording, tokens, user.note, {isJoined: true});
			const edits = [replacementOf(note, old.claim, wording.text)];
			const {choice} = checkCorrection(draft, {evidence: [{note: user.note.origin}], edits}, today);
			const kind = user === contenders?.[0] ? 'a' : 'b';
			const label = `reword the sentence in ${displayName(draft.kb, note.origin)} as "${wording.text}"`;
			return {choice: {...choice, kind, label}, reason: reasonOf(reply.reason)};
		},
	});
}

function onlyPassageOf(contender: Contender | undefined): string | undefined {
	const texts = new Set(contender?.passages.map(({text}) => text));
	return texts.size === 1 ? [...texts][0] : undefined;
}

function speaksForUser({fields}: Note): boolean {
	return fields.authority === 'user' || fields.type === 'feedback' || fields.type === 'correction';
}

function isSpec({fields}: Note): boolean {
	return fields.type === 'spec' || fields.tags.includes('spec');
}
