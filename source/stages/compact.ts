import {CoverIndex} from '../compare/cover.ts';
import {isEveryday} from '../compare/everyday.ts';
import {countCommon} from '../compare/profile.ts';
import {keysOf, type Statement, settingKey, statementsOf, termIdsOf} from '../compare/statements.ts';
import {tokenize} from '../compare/tokenize.ts';
import {tidy} from '../kb/edits.ts';
import {quote} from '../kb/finding.ts';
import type {Trust} from '../kb/layouts.ts';
import {mayRewrite} from '../kb/protection.ts';
import {type Claim, labelOf, removeClaims} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import type {Splice} from '../note/splice.ts';
import {accept, type Offer, removal} from '../pass/proposal.ts';
import type {Stage} from '../pass/stage.ts';
import {memoize} from '../support/memoize.ts';
import {capitalize, plural} from '../support/text.ts';

export const compact: Stage = {
	name: 'compact',
	purpose: 'drop repeated claims and filler, never a fact',
	propose(draft, {today}) {
		const trust = draft.kb.layout.trust.compact;
		return {
			offers: trust ? draft.notes.flatMap(note => (mayRewrite(note, draft, today) ? offersFor(note, trust) : [])) : [],
		};
	},
};

/** A whole sentence that says nothing. */
const filler =
	/^(?:(?:i )?hope (?:this|that) helps|let me know if (?:you have (?:any )?(?:other |more )?questions|you need anything(?: else)?|anything is unclear)|(?:please )?keep (?:this|that) in mind|(?:that'?s|that is) (?:all|it)(?: for now)?|(?:this|that) is (?:just )?(?:good|important|useful) to (?:know|remember|note)|(?:just )?fyi|thanks(?: for reading)?|good luck|happy coding|anyway|(?:this is )?just a (?:quick )?note)[.!]*$/i;

/** An opening that says nothing. */
const preamble =
	/^(?:(?:basically|essentially|obviously|of course|needless to say|as (?:you know|we all know|(?:previously |already )?(?:mentioned|noted|discussed)(?: above| before| earlier| previously)?)|for what it'?s worth|just so you know|to be honest|at the end of the day|fyi),|(?:it(?: is|'s) (?:worth (?:noting|mentioning)|important to (?:note|remember))|it should be noted|please note|(?:please )?keep in mind) that) (?=\S)/i;

type Trimmings = {
	readonly repeated: readonly Claim[];
	readonly empty: readonly Claim[];
	readonly wordy: readonly Claim[];
};

function offersFor(note: Note, trust: Trust): Offer[] {
	const {repeated, empty, wordy} = trimmingsOf(note);
	if (repeated.length + empty.length + wordy.length === 0) return [];
	const gone = [...repeated, ...empty].sort((a, b) => a.from - b.from);
	const splices = [...removeClaims(note.text, note.claims, gone), ...wordy.map(withoutPreamble)];
	const counts = [
		repeated.length > 0 && plural(repeated.length, 'repeated claim'),
		empty.length + wordy.length > 0 && plural(empty.length + wordy.length, 'filler phrase'),
	];
	return [
		{
			trust,
			notes: [note],
			summary: `drop ${counts.filter(Boolean).join(' and ')}`,
			reason: 'The note says the same without them.',
			evidence: [...gone, ...wordy].map(claim => quote(note, claim)),
			// Repeated claims are not named, so that the loss check must find their twins for itself.
			choices: [
				accept('Compact', [tidy(note, splices)], {removes: [...empty, ...wordy].map(({text}) => removal(note, text))}),
			],
		},
	];
}

const trimmingsOf = memoize((note: Note): Trimmings => {
	const leads = new Set(note.blocks.map(({lead}) => lead));
	const isLoose = ({claim: {block, from}}: Statement): boolean =>
		(block.kind === 'paragraph' || block.kind === 'item') &&
		!block.isStep &&
		!leads.has(block) &&
		!note.isLockedAt(from) &&
		note.text[block.from] !== '>';
	const loose = statementsOf(note).filter(isLoose);
	const repeated = findRepeats(note, loose);
	const rest = loose.filter(statement => !repeated.has(statement)).map(({claim}) => claim);
	const empty = rest.filter(({text, block}) => filler.test(text) && !block.lead);
	return {
		repeated: [...repeated].map(({claim}) => claim),
		empty: empty.length < note.claims.length ? empty : [],
		wordy: rest.filter(({text}) => preamble.test(text) && !filler.test(text)),
	};
});

/** The same words can be a second fact: after another subject, in another list, or under another label. */
function findRepeats(note: Note, statements: readonly Statement[]): Set<Statement> {
	const repeated = new Set<Statement>();
	if (!hasEqualWordings(statements)) return repeated;
	const earlier = new CoverIndex<Statement>();
	let previous: Statement | undefined;
	for (const [place, statement] of statements.entries()) {
		const {claim, tokens} = statement;
		const opensBlock = claim.from === claim.block.content.from || (previous !== undefined && repeated.has(previous));
		const isSameFact = ({claim: twin, tokens: words}: Statement): boolean => {
			const standsAlone =
				opensBlock &&
				tokens[0]?.kind !== 'it' &&
				keysOf(tokens).size >= 3 &&
				!isTakenUpBetween(statement, statements.slice(Math.max(0, place - 100), place), twin);
			const isSameList =
				twin.block.group === claim.block.group || claim.block.kind === 'paragraph' || twin.block.kind === 'paragraph';
			const isSamePlace =
				(standsAlone && isSameList) ||
				twin === previous?.claim ||
				(previous !== undefined && repeated.has(previous) && previous.claim.text === claim.text);
			return (
				isSamePlace &&
				keysOf(words).size === keysOf(tokens).size &&
				labelOf(twin.text) === labelOf(claim.text) &&
				settingKey(note, twin.block) === settingKey(note, claim.block)
			);
		};
		if (earlier.find(statement, isSameFact)) repeated.add(statement);
		else earlier.add(statement);
		previous = statement;
	}
	return repeated;
}

/** A claim that comes back after something else was said of its subject has the last word, and must keep it. */
function isTakenUpBetween(statement: Statement, before: readonly Statement[], twin: Claim): boolean {
	const terms = termIdsOf(statement);
	const between = before.filter(({claim}) => claim.from > twin.from);
	return between.some(
		other => countCommon(terms, termIdsOf(other)) >= terms.length - 1 && other.claim.text !== twin.text,
	);
}

/** A quick test that spares most notes the real one. */
function hasEqualWordings(statements: readonly Statement[]): boolean {
	const sums = statements.map(({tokens}) =>
		tokens.reduce((sum, {isTerm, kind, id}) => sum + (isTerm || kind === 'link' ? id * id : 0), 0),
	);
	return new Set(sums).size < sums.length;
}

function withoutPreamble({from, text}: Claim): Splice {
	const length = preamble.exec(text)?.[0].length ?? 0;
	// A name such as npm keeps its small letter.
	const [word = ''] = /^[a-z]+(?= )/.exec(text.slice(length)) ?? [];
	const opening = tokenize(word).every(token => !token.isTerm || isEveryday(token)) ? word : '';
	return {from, to: from + length + opening.length, text: capitalize(opening)};
}
