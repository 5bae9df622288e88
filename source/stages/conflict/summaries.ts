// An agent reads a note's description and index line first, and often nothing else.
import type {Side} from '../../compare/pair.ts';
import {isAssertion, keysOf, languageOf, statementsOf} from '../../compare/statements.ts';
import {tokenize} from '../../language/tokenize.ts';
import {anyOf} from '../../language/word-lists.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {hookOf} from '../index/listing.ts';
import type {Party} from './defeats.ts';

const question = new RegExp(String.raw`^${anyOf('questionWords')}\b`, 'i');

/** Whether some words assert what a note's losing sentences did. */
type LostTest = (text: string) => boolean;

/** With fewer terms, a summary names a topic and asserts nothing. */
const minTermsOfAClaim = 3;

export function testForLost(note: Note, lost: readonly Side[], winning: readonly Side[]): LostTest {
	const read = (text: string): Set<string> => keysOf(tokenize(text, languageOf(note)));
	const valuesOf = (sides: readonly Side[]): Set<string> => read(sides.flatMap(({words}) => words).join(' '));
	const [wrong, right] = [valuesOf(lost), valuesOf(winning)];
	const ownValues = new Set([...wrong].filter(key => !right.has(key)));
	const values = ownValues.size > 0 ? ownValues : wrong;
	return text => {
		const keys = read(text);
		// A summary may write 10 MB as 10MB.
		const spaced = read(text.replace(/\b\d+(?=[a-z]{1,3}\b)/gi, '$& '));
		if (countShared(keys, values) + countShared(spaced, values) > 0) return true;
		// "Where the API is deployed" stays true whichever value wins.
		if (question.test(text)) return false;
		if (ownValues.size > 0 && [...right].some(key => keys.has(key) && !wrong.has(key))) return false;
		return lost.some(({statement: {tokens}}) => {
			const shared = countShared(keys, keysOf(tokens));
			const isWhole = shared === keysOf(tokens).size && ownValues.size === 0;
			return isWhole || (keys.size >= minTermsOfAClaim && shared * 2 >= keys.size);
		});
	};
}

/**
 * A summary without the clauses that lost. If none is left, the first sentence of the note that still stands.
 * What the note disputes with others goes too, so that several answers about one note write the same summary.
 */
export function correctSummary(summary: string, {note, sides, allDisputes = []}: Party, hasLost: LostTest): string {
	const others = allDisputes.map(({sides: [first, second]}) =>
		first.note === note ? {own: first, rival: second} : {own: second, rival: first},
	);
	const tests = [hasLost, ...others.map(({own, rival}) => testForLost(note, [own], [rival]))];
	const isLost: LostTest = text => tests.some(test => test(text));
	const lost = [...sides, ...others.map(({own}) => own)];
	const clauses = summary.split(/(?<=[;；。]|[.!?] | [—–] |, (?=and |but ))/);
	const kept = clauses.filter(clause => !isLost(clause));
	const staysBalanced = kept.every(clause => !/[*`[\]()]/.test(clause));
	const rest = staysBalanced ? kept.join('').replace(/^\s*(and |but )?|[\s;；,—–]+$/g, '') : '';
	if (rest !== '' && !isLost(rest)) return rest;
	const standing = statementsOf(note).find(
		statement =>
			isAssertion(statement) &&
			statement.claim.block.kind !== 'row' &&
			!lost.some(side => side.statement === statement) &&
			!isLost(statement.claim.text),
	)?.claim.text;
	return standing ? hookOf(standing.slice(labelOf(standing).length).replace(/\*\*|[.。]$/g, '')) : 'outdated';
}
