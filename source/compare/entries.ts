// What holds for two entries and not for two files.
import type {Trust} from '../kb/layouts.ts';
import {belongsTo} from '../language/tokens.ts';
import {labelOf} from '../note/claims.ts';
import {wordingOf} from '../note/coverage.ts';
import type {Note} from '../note/note.ts';
import {groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {isManyValuedVerb} from './contrasts/roles.ts';
import {wordIdsOf} from './neighbours/profile.ts';
import {headlineOf} from './statements.ts';
import {entries} from './thresholds.ts';

/** Equal for the entries of one file that stand under the same headings and lead-in. */
export const contextKeyOf = memoize(({file, text, bodyFrom}: Note): string =>
	[
		file,
		...text
			.slice(0, bodyFrom)
			.split('\n\n')
			.map(line => wordingOf(line.replace(/^#+\s*/, ''))),
	].join('\n'),
);

/** Each stands under headings of its own, which may be all that says what it is about. */
export function standApart(a: Note, b: Note): boolean {
	const hasHeadings = ({entry, bodyFrom}: Note): boolean => entry !== undefined && bodyFrom > 0;
	return hasHeadings(a) && hasHeadings(b) && contextKeyOf(a) !== contextKeyOf(b);
}

/** The same line under two headings is two facts. */
export function areTwoFacts(a: Note, b: Note): boolean {
	return a.entry !== undefined && a.file === b.file && contextKeyOf(a) !== contextKeyOf(b) && wordsOf(a) === wordsOf(b);
}

/** The entries whose very words stand under many headings, as "Status: done" does. Each speaks only of its own heading. */
export function findFormulas(notes: readonly Note[]): Set<Note> {
	const copies = [
		...groupBy(
			notes.filter(({entry}) => entry),
			wordsOf,
		).values(),
	];
	return new Set(copies.filter(all => new Set(all.map(contextKeyOf)).size >= entries.minHeadingsOfFormula).flat());
}

/** Lines of a list are written from one template: each opens with its own subject, or gives one field of its heading. */
export function areOfOneTemplate(a: Note, b: Note): boolean {
	if (areNumberedApart(a, b)) return true;
	const [mine, theirs] = [a, b].map(openingOf);
	if (!a.entry || !b.entry || mine === undefined || theirs === undefined) return false;
	return mine === theirs
		? standApart(a, b)
		: !b.body.toLowerCase().includes(mine) && !a.body.toLowerCase().includes(theirs);
}

/** Each opens with a numbered thing of one kind, as "Room 101 has a projector" and "Room 102 has a projector" do. */
export function areNumberedApart(a: Note, b: Note): boolean {
	const [mine, theirs] = [a, b].map(numberedSubjectOf);
	return mine !== undefined && theirs !== undefined && mine.noun === theirs.noun && mine.number !== theirs.number;
}

/** Whether one entry can hold the sentences of both, and each still says what it said. */
export function mayJoin(a: Note, b: Note): boolean {
	return contextKeyOf(a) === contextKeyOf(b) && isPlainProse(a) && isPlainProse(b);
}

/** Whether two notes may become one, as far as being an entry goes. */
export function mayMergeEntries(a: Note, b: Note): boolean {
	if (!a.entry && !b.entry) return true;
	return (
		[a, b].every(({entry, blocks}) => entry && !blocks[0]?.isStep) && !areTwoFacts(a, b) && !areNumberedApart(a, b)
	);
}

/** The most that rules trust a merge in which an entry takes part. Few words make any two alike, so more is asked of them. */
export function mergeCeilingOf(
	a: Note,
	b: Note,
	{similarity, overlap}: Record<'similarity' | 'overlap', number>,
): Trust | undefined {
	if (!mayMergeEntries(a, b)) return undefined;
	if (!a.entry) return 'safe';
	// Two labels may be two names for one thing, where two code spans or two headings are two things.
	if (areOfOneTemplate(a, b) && (openingOf(a) === openingOf(b) || openingOf(a)?.startsWith('`'))) return undefined;
	if (mayJoin(a, b)) return overlap > entries.minOverlapIfTicked ? 'likely' : 'optional';
	const [smaller = 0, larger = 0] = [a, b].map(each => wordIdsOf(each).length).sort((x, y) => x - y);
	const hasCode = [a, b].some(({blocks}) => blocks.some(({kind}) => kind === 'code'));
	const areAlike = similarity >= entries.minSimilarityToDrop && larger <= smaller * entries.maxSizeRatioToDrop;
	return areAlike && !hasCode ? 'optional' : undefined;
}

const wordsOf = memoize(({claims}: Note): string => claims.map(({text}) => wordingOf(text)).join(' '));

/** The code span or label that an entry opens with, as in "`api.ts` has 99 lines" and "Status: done". */
const openingOf = memoize((entry: Note): string | undefined => {
	const text = headlineOf(entry)?.claim.text ?? '';
	const opening = labelOf(text) || /^`[^`]+`|^[^\s:：]+(?: [^\s:：]+){0,2}(?=: |：)/.exec(text)?.[0];
	return opening
		?.replace(/[*:：]/g, '')
		.trim()
		.toLowerCase();
});

/** In "Node 18 is required" and "Port 8080 is the default" only one number can be right, so there it is a value. */
function numberedSubjectOf(note: Note): {noun: number; number: number} | undefined {
	const tokens = (note.entry && headlineOf(note)?.tokens) || [];
	const [noun, number, verb, next] = tokens.slice(Number(tokens[0]?.kind === 'the'));
	if (!noun?.isTerm || !number || !/^\d+\p{L}?$/u.test(number.text) || !verb) return undefined;
	const describesIt =
		/^[:：]$|^ha(?:s|ve)$/.test(verb.text) ||
		(verb.kind === 'is' && (next?.kind === 'in' || next?.kind === 'a')) ||
		isManyValuedVerb(verb);
	return belongsTo(noun, 'categoryNouns') || describesIt ? {noun: noun.id, number: number.id} : undefined;
}

/** A label or a task's box would come to stand over the other's sentences too. */
function isPlainProse({blocks, claims}: Note): boolean {
	const [block, ...others] = blocks;
	return (
		others.length === 0 &&
		(block?.kind === 'paragraph' || block?.kind === 'item') &&
		claims.every(({text}) => labelOf(text) === '' && !/^\[.\] |[:：]$/.test(text))
	);
}
