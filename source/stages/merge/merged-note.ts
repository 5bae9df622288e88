import {mayMergeEntries} from '../../compare/entries.ts';
import {compareRecency} from '../../compare/recency.ts';
import type {Draft} from '../../kb/draft.ts';
import {absorb, rewrite} from '../../kb/edits.ts';
import {anyOf} from '../../language/word-lists.ts';
import {type Claim, removeClaims} from '../../note/claims.ts';
import {haveSamePaths} from '../../note/fields.ts';
import {findValue} from '../../note/frontmatter.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {applySplices, contains} from '../../note/splice.ts';
import {accept, type Choice, changeFields, type Removal, removal, updatedField} from '../../pass/proposal.ts';
import {compareText} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {digest} from '../../support/hash.ts';
import {remember} from '../../support/result-cache.ts';
import {definingPassagesOf, definitionsIn} from '../shared/passages.ts';
import {foldRewordings} from './fold-rewordings.ts';
import {mergeBodies} from './merge-bodies.ts';
import {mergeEntries} from './merge-entries.ts';
import {carryComments, isSuperseded, mergeFields, setAside} from './merge-fields.ts';

const pointerLine = new RegExp(String.raw`^(?:(?:${anyOf('pointerLabels')}|See):? )?\[\[[^[\]|]+\]\]\.?$`);

/** A merge under way: the most recent note, and what it has become after absorbing the others one at a time. */
export type Merging = {
	readonly base: Note;
	readonly result: Note;
	readonly absorbed: readonly Note[];
	readonly removes: readonly Removal[];
};

export function mostRecentFirst(a: Note, b: Note): number {
	return (
		compareRecency(b, a) ||
		b.body.length - a.body.length ||
		a.path.length - b.path.length ||
		compareText(a.path, b.path)
	);
}

/** Whether two notes may ever become one, however alike they are. */
export function mayShareAFile(draft: Draft, a: Note, b: Note): boolean {
	const hasRelativeLink = (note: Note): boolean => /\]\((?![a-z]+:|[#/])/.test(note.body);
	const wouldMisplaceLinks = folderOf(a.path) !== folderOf(b.path) && (hasRelativeLink(a) || hasRelativeLink(b));
	return (
		mayMergeEntries(a, b) &&
		a.fields.authority === b.fields.authority &&
		haveSamePaths(a.fields, b.fields) &&
		draft.scopeOf(a.path) === draft.scopeOf(b.path) &&
		!wouldMisplaceLinks &&
		!haveRivalFootnotes(a, b)
	);
}

/** One label, such as `[^1]`, has a different text in each, and in one file every mark would lead to the first. */
function haveRivalFootnotes(a: Note, b: Note): boolean {
	const definitionsOf = (note: Note): [string, string][] =>
		definingPassagesOf(note).flatMap(({blocks: [block]}) => definitionsIn(note, block));
	const mine = new Map(definitionsOf(a));
	return definitionsOf(b).some(([label, text]) => mine.has(label) && mine.get(label) !== text);
}

export function startMerging(base: Note): Merging {
	const result = base.text.endsWith('\n') ? base : base.with({text: `${base.text}\n`});
	return {base, result, absorbed: [], removes: []};
}

/** With `folds`, only one wording stays of a claim that both notes make. */
export function absorbNote(draft: Draft, merging: Merging, other: Note, {folds = false} = {}): Merging {
	const {base, result, absorbed, removes} = merging;
	if (other.entry) {
		const merged = mergeEntries(result, other, folds);
		return {base, result: merged.result, absorbed: absorbed.concat(other), removes: removes.concat(merged.removes)};
	}
	const ownPointers = pointersTo(draft, result, other);
	const theirPointers = pointersTo(draft, other, base);
	const whole = {base: withoutClaims(result, ownPointers), other: withoutClaims(other, theirPointers), removes: []};
	const joined = folds ? foldRewordings(whole.base, whole.other) : whole;
	const fields = changeFields(joined.base, mergeFields(joined.base, other));
	const merged = joined.base.edited([...fields.splices, ...mergeBodies({...joined, isFolded: folds})]);

	const droppedValues = (other.frontmatter?.entries ?? []).filter(({key}) => isSuperseded(key));
	return {
		base,
		result: merged.edited(carryComments(merged, other)),
		absorbed: absorbed.concat(other),
		removes: removes.concat(
			joined.removes,
			fields.removes.filter(({text}) => /^\s*(created|confidence|type):/i.test(text)),
			droppedValues.map(({from, to}) => removal(other, other.text.slice(from, to))),
			[...theirPointers, ...ownPointers].map(({text}) => removal(other, text)),
		),
	};
}

/** The same merge with its rewordings folded. */
export function foldedMerging(draft: Draft, {base, absorbed}: Merging): Merging {
	return absorbed.reduce((merging, other) => absorbNote(draft, merging, other, {folds: true}), startMerging(base));
}

/** Whether folding its rewordings makes a merge shorter. */
export function foldsShorter(draft: Draft, merging: Merging): boolean {
	const {base, absorbed, result} = merging;
	if (result.body.length <= base.body.length) return false;
	const isShorter = (): boolean => foldedMerging(draft, merging).result.body.length < result.body.length;
	// The rest of the KB counts only through the links that the merge drops, and its result shows those.
	return absorbed.length === 1 ? remember('folds', [base, absorbed[0]], digest(result.text), isShorter) : isShorter();
}

function withoutClaims(note: Note, claims: readonly Claim[]): Note {
	return note.edited(removeClaims(note.text, note.claims, claims));
}

/** Two notes as one, built on the more recent. */
export function mergePair(draft: Draft, [a, b]: readonly [Note, Note]): Merging {
	return mostRecentFirst(a, b) <= 0 ? absorbNote(draft, startMerging(a), b) : absorbNote(draft, startMerging(b), a);
}

/** The choice that writes a merge. In a managed layout the `frontmatter` stage then gives the note its proper name. */
export function finishMerging(draft: Draft, {base, result, absorbed, removes}: Merging, today: Day): Choice {
	const {source} = result.fields;
	const dated = updatedField(result, today, draft.kb.layout);
	const {splices, removes: replaced} = changeFields(result, {
		...(Object.keys(dated).length > 0 ? dated : {updated: today}),
		source: 'dream',
		...(source && source !== 'dream' && setAside(result, 'source', findValue(result.frontmatter, 'source'))),
	});
	const text = applySplices(result.text, splices);
	const edits = [rewrite(base, [{from: 0, to: base.text.length, text}]), ...absorbed.map(note => absorb(note, base))];
	const madeTitles = [...absorbed.map(({title}) => title), String(result.fields.confidence)];
	return accept('Merge', edits, {removes: [...removes, ...replaced], sources: madeTitles});
}

/** Lines that only point at the note being merged in, which would end up pointing at themselves. */
function pointersTo(draft: Draft, from: Note, to: Note): Claim[] {
	const links = from.links.filter(link => draft.resolver.noteAt(link, from.path)?.origin === to.origin);
	const isOnlyLink = (claim: Claim): boolean =>
		pointerLine.test(claim.text) && links.some(link => contains(claim, link));
	return links.length === 0 ? [] : from.claims.filter(isOnlyLink);
}
