// An agent reads a note's description and index line first, and often nothing else.
import type {Side} from '../../compare/pair.ts';
import {isAssertion, keysOf, languageOf, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {type IndexEntry, indexEntries} from '../../kb/index-entries.ts';
import {isEditable} from '../../kb/protection.ts';
import {tokenize} from '../../language/tokenize.ts';
import {anyOf} from '../../language/word-lists.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {insertAt, type Range, replaceRange, type Splice} from '../../note/splice.ts';
import type {Choice} from '../../pass/proposal.ts';
import {countShared} from '../../support/collections.ts';
import {claimsOn, hookOf} from '../index/listing.ts';
import type {Party} from './defeats.ts';

const question = new RegExp(String.raw`^${anyOf('questionWords')}\b`, 'i');

/** Some edits, and what they take away. */
export type Change = Pick<Choice, 'edits' | 'removes'>;

/** Whether some words assert what a note's losing sentences did. */
export type LostTest = (text: string) => boolean;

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

/** Rewords the hook of each index line of a note. A hook that `reword` gives back unchanged stays. */
export function rewordHooks(draft: Draft, note: Note, reword: (hook: string, title: string) => string): Change {
	const changes = draft.indexes
		.filter(index => isEditable(index, draft))
		.flatMap(index =>
			indexEntries(index)
				.filter(({link, from}) => draft.resolver.noteAt(link, index.path) === note && !index.isLockedAt(from))
				.flatMap(entry => {
					const splice = rewordHook(index, entry, reword);
					return splice ? [{edit: rewrite(index, [splice]), removes: claimsOn(index, [entry])}] : [];
				}),
		);
	return {edits: changes.map(({edit}) => edit), removes: changes.flatMap(({removes}) => removes)};
}

function rewordHook(
	index: Note,
	entry: IndexEntry,
	reword: (hook: string, title: string) => string,
): Splice | undefined {
	const range = hookRangeOf(index, entry);
	const old = index.text.slice(range.from, range.to);
	const hook = reword(old, entry.link.words).replace(/(?<!\\)\|/g, isRow(index, entry) ? '\\|' : '|');
	if (hook === old) return undefined;
	return old === '' ? insertAt(range.from, ` — ${hook}`) : replaceRange(range, hook);
}

/** From the link's end to the line's, or in a table to the cell's. A second link on the line starts an entry of its own. */
function hookRangeOf(index: Note, entry: IndexEntry): Range {
	const {link, otherLinks, to} = entry;
	const rest = index.text.slice(link.to, otherLinks[0]?.from ?? to);
	const [, marks = '', gap = ''] = /^([*`_]*)(\s*[—–:|-]*\s*)/.exec(rest) ?? [];
	const after = rest.slice(marks.length + gap.length);
	const hook = (isRow(index, entry) ? (after.split(/(?<!\\)\|/)[0] ?? '') : after).trimEnd();
	const from = link.to + marks.length + (/[\p{L}\p{N}]/u.test(hook) ? gap.length : 0);
	return {from, to: /[\p{L}\p{N}]/u.test(hook) ? from + hook.length : from};
}

function isRow({blocks}: Note, {from}: IndexEntry): boolean {
	return blocks.some(block => block.from === from && block.kind === 'row');
}
