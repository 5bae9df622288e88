import {statementsOf} from '../../compare/statements.ts';
import {findQuote} from '../../judge/checks/quotes.ts';
import {lossChecked} from '../../judge/checks/rejection.ts';
import {assertRewordable, readCorrection, spliceRewrites} from '../../judge/checks/rewrites.ts';
import {assertCarries} from '../../judge/checks/wording.ts';
import {kinds} from '../../judge/kinds.ts';
import {documentOf, pose} from '../../judge/make-question.ts';
import {type JudgedContext, reasonOf} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {displayName} from '../../kb/kb.ts';
import {isEditable} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {Choice, Contender, Offer} from '../../pass/proposal.ts';
import type {Question} from '../../pass/question.ts';
import {digest} from '../../support/hash.ts';

type Correction = {readonly choice: Choice; readonly reason: string};

/** Where a user's note contradicts a spec, letting the user win rewords the spec's sentence instead of retiring it. */
export async function withCorrections(
	offers: readonly Offer[],
	draft: Draft,
	{judge}: JudgedContext,
): Promise<Offer[]> {
	const questions = offers.map(offer => questionAbout(draft, offer));
	await judge.ask(questions.filter(question => question !== undefined));
	return offers.map((offer, index) => {
		const question = questions[index];
		const verdict = question && judge.verdictOn(question);
		if (!verdict?.value) return offer;
		const {choice, reason} = verdict.value;
		const alternative = `${choice.key}-alt`;
		const others = offer.choices
			.filter(({key}) => key !== alternative)
			.map(other => (other.key === choice.key ? {...other, key: alternative} : other));
		return {...offer, choices: [choice, ...others], reason: `${offer.reason} ${reason}`, author: verdict.author};
	});
}

function questionAbout(draft: Draft, {contenders}: Offer): Question<Correction | undefined> | undefined {
	const user = contenders?.find(({note}) => speaksForUser(note));
	const spec = contenders?.find(({note}) => isSpec(note) && note !== user?.note);
	const [correction, sentence] = [onlyPassageOf(user), onlyPassageOf(spec)];
	if (!user || !spec || !correction || !sentence || !isEditable(spec.note, draft)) return undefined;
	const {note} = spec;
	const old = statementsOf(note).find(({claim}) => quote(note, claim).text === sentence);
	if (!old || note.isLockedAt(old.claim.from)) return undefined;

	return pose(kinds.correction, {
		subjects: [digest(correction), digest(sentence)],
		notes: [note, user.note],
		show: () => ({documents: documentOf(note), fields: {spec: note.path, sentence, correction}}),
		read(reply) {
			if (reply.new === null) return undefined;
			assertRewordable(note, old);
			const {tokens} = findQuote(user.note, correction);
			const wording = readCorrection(note, old, tokens, reply.new);
			assertCarries(wording, tokens, user.note, {isJoined: true});
			const {splices, removes} = spliceRewrites(note, [{old: [old], text: wording.text}]);
			const choice = {
				key: user === contenders?.[0] ? 'a' : 'b',
				label: `reword the sentence in ${displayName(draft.kb, note.origin)} as "${wording.text}"`,
				edits: [rewrite(note, splices)],
				removes,
				sources: [user.note.text],
			};
			return {choice: lossChecked(draft, choice), reason: reasonOf(reply.reason)};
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
