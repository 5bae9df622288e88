import {coverKeyOf, findCovering, namingHeadingOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {contains, insertAt, type Range, rangeAt, replaceRange, type Splice} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {isDefinition, isPointer, isProse, type Passage} from '../shared/passages.ts';
import {headsWhatFollows, refersBack} from '../shared/references.ts';
import {mergeLists} from './merge-lists.ts';
import type {Section} from './sections.ts';

/** `isFolded` means that `other` has lost the sentences that `base` rewords, so what is left of it follows on from those. */
export type Joining = {readonly base: Note; readonly other: Note; readonly isFolded: boolean};

/** The base's passage that says the same, and what it needs in order to say it all. */
type Twin = {readonly passage: Passage; readonly splices: readonly Splice[]};

/**
 * Merges two sections under the same headings. A passage keeps the neighbour that it had before it: where both notes
 * have text of their own in front of a shared passage, that passage stays twice, since it may speak of either.
 */
export function mergeSection(joining: Joining, own: Section, theirs: Section): Splice[] {
	const {base, other} = joining;
	const findTwin = twinFinder(joining, own.passages);
	const places = new Map(own.passages.map((passage, place) => [passage, place]));
	const changed = new Set<Passage>();
	const splices: Splice[] = [];
	const closing: Passage[] = [];
	let waiting: Passage[] = [];
	let lastPlace = -1;

	for (const passage of theirs.passages) {
		const twin = findTwin(passage, changed);
		const place = twin && places.get(twin.passage);
		if (isClosing(other, passage)) {
			if (twin?.splices.length !== 0) closing.push(passage);
		} else if (!twin || place === undefined || (waiting.length > 0 && place !== lastPlace + 1)) {
			waiting.push(passage);
		} else {
			if (waiting.length > 0) splices.push(insertAt(twin.passage.from, `${joinPassages(other, waiting).slice(1)}\n`));
			for (const splice of twin.splices) splices.push(splice);
			if (twin.splices.length > 0) changed.add(twin.passage);
			[waiting, lastPlace] = [[], place];
		}
	}

	// Under a line such as "**Rejected**", the other note's text would be rejected too.
	const heading = own.passages
		.slice(lastPlace + 1)
		.find(({blocks}) => blocks.some(block => headsWhatFollows(base, block)));
	if (heading && waiting[0]) {
		const rule = heading !== own.passages[0] && needsIntroduction(other, waiting[0]) ? '---\n\n' : '';
		splices.push(insertAt(heading.from, `${rule}${joinPassages(other, waiting).slice(1)}\n`));
		waiting = [];
	}

	const last = own.passages.findLast(passage => !isClosing(base, passage));
	const start = (own.heading ?? namingHeadingOf(base))?.to;
	const text = (last && needsRule(joining, last, waiting[0]) ? '\n---\n' : '') + joinPassages(other, waiting);
	const end = own.passages.at(-1)?.to ?? start;
	return [...splices, addAt(base, last?.to ?? start, text), addAt(base, end, joinPassages(other, closing))];
}

/** Each passage after a blank line, and the rule that parted two of them if there was one. */
export function joinPassages(note: Note, passages: readonly Passage[]): string {
	return passages
		.map(
			(passage, index) =>
				`${index > 0 && needsIntroduction(note, passage) ? '\n---\n' : ''}\n${sourceOf(note, passage)}`,
		)
		.join('');
}

function twinFinder(
	{base, other}: Joining,
	own: readonly Passage[],
): (passage: Passage, changed: ReadonlySet<Passage>) => Twin | undefined {
	const byOpening = groupBy(own, ({claims: [first]}) => first && coverKeyOf(base, first));
	return (passage, changed) => {
		const [covering] = findCovering(base, other, passage.claims).flatMap(
			place => rangeAt(own, base.claims[place]?.from ?? -1) ?? [],
		);
		if (covering) return {passage: covering, splices: []};

		const alike = passage.claims.flatMap(claim => byOpening.get(coverKeyOf(other, claim))?.slice(0, 1) ?? []);
		for (const candidate of [...alike, ...own.slice(0, 1)].filter(each => !changed.has(each))) {
			const isInside = findCovering(other, base, candidate.claims).some(place =>
				[place, place + candidate.claims.length - 1].every(each => contains(passage, other.claims[each] ?? nowhere)),
			);
			const splices = isInside
				? [replaceRange(candidate, sourceOf(other, passage))]
				: mergeLists({note: base, passage: candidate}, {note: other, passage});
			if (splices) return {passage: candidate, splices};
		}
		return undefined;
	};
}

const nowhere: Range = {from: -1, to: -1};

/** Pointers and footnotes stay at the end, and belong to no neighbour. */
function isClosing(note: Note, {blocks: [first]}: Passage): boolean {
	return isPointer(note, first) || isDefinition(note, first);
}

/** Without a rule between them, the second would read as a part of the first. */
function needsRule({base, other, isFolded}: Joining, last: Passage, next: Passage | undefined): boolean {
	if (!next) return false;
	const introduces = /[:：][*_]*$|(^|\n)\*\*[^*]+\*\*$/.test(sourceOf(base, last).trimEnd().slice(-200));
	return introduces || (!isFolded && needsIntroduction(other, next));
}

function needsIntroduction(note: Note, passage: Passage): boolean {
	const [first] = passage.blocks;
	return !isClosing(note, passage) && (!isProse(note, first) || refersBack(note, first));
}

/** With no place, the text goes in front of the first heading. */
function addAt({blocks: [first], text: whole}: Note, position: number | undefined, text: string): Splice {
	if (position !== undefined || !first || text === '') return insertAt(position ?? whole.length, text);
	return insertAt(first.group.from, `${text.slice(1)}\n`);
}

function sourceOf({text}: Note, {from, to}: Range): string {
	return `${text.slice(from, to).trimEnd()}\n`;
}
