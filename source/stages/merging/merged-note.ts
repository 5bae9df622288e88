import {compareRecency} from '../../compare/recency.ts';
import {isGenericLabel, type Statement, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {absorb, rewrite} from '../../kb/edits.ts';
import {removeClaims} from '../../note/claims.ts';
import {findValue} from '../../note/frontmatter.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {applySplices, contains} from '../../note/splice.ts';
import {accept, type Choice, changeFields, type Removal, removal, updatedField} from '../../pass/proposal.ts';
import {byText} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {mergeBodies} from './merge-bodies.ts';
import {mergeFields, setAside, supersededKeys} from './merge-fields.ts';

/** A merge under way: the most recent note, and what it has become after absorbing the others one at a time. */
export type Merging = {
	readonly base: Note;
	readonly result: Note;
	readonly absorbed: readonly Note[];
	readonly removes: readonly Removal[];
};

export function mostRecentFirst(a: Note, b: Note): number {
	return (
		compareRecency(b, a) || b.body.length - a.body.length || a.path.length - b.path.length || byText(a.path, b.path)
	);
}

/** Whether two notes may ever become one, however alike they are. */
export function mayShareAFile(draft: Draft, a: Note, b: Note): boolean {
	const hasRelativeLink = (note: Note): boolean => /\]\((?![a-z]+:|[#/])/.test(note.body);
	const wouldMisplaceLinks = folderOf(a.path) !== folderOf(b.path) && (hasRelativeLink(a) || hasRelativeLink(b));
	return (
		a.fields.authority === b.fields.authority && draft.scopeOf(a.path) === draft.scopeOf(b.path) && !wouldMisplaceLinks
	);
}

export function startMerging(base: Note): Merging {
	const result = base.text.endsWith('\n') ? base : base.with({text: `${base.text}\n`});
	return {base, result, absorbed: [], removes: []};
}

export function absorbNote(draft: Draft, {base, result, absorbed, removes}: Merging, other: Note): Merging {
	const theirPointers = pointersTo(draft, other, base);
	const ownPointers = pointersTo(draft, result, other);
	const start = result.edited(
		removeClaims(
			result.text,
			result.claims,
			ownPointers.map(({claim}) => claim),
		),
	);
	const emptyLabels = statementsOf(other).filter(({claim}) => isGenericLabel(other, claim.block));
	const fields = changeFields(start, mergeFields(start, other));
	const bodySplices = mergeBodies(
		start,
		other,
		statement => theirPointers.includes(statement) || emptyLabels.includes(statement),
	);

	const droppedValues = (other.frontmatter?.entries ?? [])
		.filter(({key}) => supersededKeys.has(key))
		.map(({from, to}) => other.text.slice(from, to));
	const dropped = [
		...droppedValues,
		...[...theirPointers, ...ownPointers, ...emptyLabels].map(({claim}) => claim.text),
	];
	const replacedValues = fields.removes.filter(({text}) => /^\s*(created|confidence|type):/i.test(text));
	return {
		base,
		result: start.edited([...fields.splices, ...bodySplices]),
		absorbed: absorbed.concat(other),
		removes: removes.concat(
			replacedValues,
			dropped.map(text => removal(other, text)),
		),
	};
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
function pointersTo(draft: Draft, from: Note, to: Note): Statement[] {
	const links = from.links.filter(link => draft.resolver.noteAt(link, from.path)?.origin === to.origin);
	if (links.length === 0) return [];
	const isOnlyLink = ({tokens}: Statement): boolean =>
		tokens.filter(({kind, isTerm}) => isTerm || kind === 'link').length === 1;
	return statementsOf(from).filter(
		statement => isOnlyLink(statement) && links.some(link => link.form === 'wiki' && contains(statement.claim, link)),
	);
}
