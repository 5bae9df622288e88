import {isEveryday} from '../../language/everyday.ts';
import {tokenize} from '../../language/tokenize.ts';
import {isLiteral} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';
import type {Claim} from '../../note/claims.ts';
import type {Splice} from '../../note/splice.ts';
import {capitalize} from '../../support/text.ts';

const fillerSentence = new RegExp(`^${anyOf('fillerSentences')}[.!]*$`, 'i');

const fillerOpening = new RegExp(String.raw`^(?:${anyOf('fillerAsides')},|${anyOf('fillerClauses')} that) (?=\S)`, 'i');

const subject = new RegExp(`^${anyOf('generalSubjects')}$|[^s]s$`, 'i');
const subjectKinds = ['the', 'a', 'it', 'always', 'only', 'negation', 'if'];
const verbKinds = ['is', 'was', 'will', 'must', 'should', 'may'];

export function isFiller({text}: Claim): boolean {
	return fillerSentence.test(text);
}

/** The filler that opens a sentence, with the space after it. */
export function fillerOpeningOf({text}: Claim): string {
	const [opening = ''] = fillerOpening.exec(text) ?? [];
	return opening.endsWith(', ') || (opening !== '' && isClause(text.slice(opening.length))) ? opening : '';
}

/** In "Keep in mind that rule", what follows "that" has no subject and verb of its own. */
function isClause(text: string): boolean {
	const tokens = tokenize(text);
	const [first] = tokens;
	const opensWithSubject = first && (isLiteral(first) || subjectKinds.includes(first.kind) || subject.test(first.text));
	return (
		opensWithSubject || tokens.slice(1, 4).some(({kind, text: word}) => verbKinds.includes(kind) || /[^s]s$/.test(word))
	);
}

export function cutFillerOpening(claim: Claim): Splice {
	const {from, text} = claim;
	const {length} = fillerOpeningOf(claim);
	// A name such as npm keeps its small letter.
	const [word = ''] = /^[a-z]+(?= )/.exec(text.slice(length)) ?? [];
	const opening = tokenize(word).every(token => !token.isTerm || isEveryday(token)) ? word : '';
	return {from, to: from + length + opening.length, text: capitalize(opening)};
}
