import type {Draft} from '../../kb/draft.ts';
import {type Edit, remove, tidy} from '../../kb/edits.ts';
import type {Note} from '../../note/note.ts';
import {applySplices, type Range, replaceRange} from '../../note/splice.ts';
import {checkChoice} from '../../pass/loss/loss-check.ts';
import {accept, type Choice, removal} from '../../pass/proposal.ts';
import {unique} from '../../support/collections.ts';
import {framingOf, type InboxItem, itemsOf} from './items.ts';
import {isContainerLabel} from './labels.ts';
import type {Placed} from './place-items.ts';

/** An inbox file, and the bare headings and footnotes in it whose items an earlier step of this run took. */
export type InboxFile = {readonly file: Note; readonly emptied: readonly InboxItem[]};

const onlyMarkers = /^[\s*+_=-]*$/;

/** Takes some items in and out of their file, with the headings that only they needed. A file with no text left goes. */
export function settle({file, emptied}: InboxFile, placed: readonly Placed[]): Choice {
	const gone = new Set([...emptied, ...placed.map(({item}) => item)]);
	const staying = itemsOf(file).filter(item => !gone.has(item));
	const needed = new Set(staying.flatMap(({labels, definitions}) => [...labels, ...definitions].map(({from}) => from)));
	const carried = new Set(placed.flatMap(({item}) => [...item.labels, ...item.definitions].map(({from}) => from)));
	const framing = framingOf(file).filter(({from}) => !needed.has(from));
	const textOf = ({from, to}: Range): string => file.text.slice(from, to).trimEnd();
	// A heading that goes into a note is not named, so that the loss check must find it there.
	const named = [...emptied, ...framing].filter(range => !carried.has(range.from) || isContainerLabel(textOf(range)));
	return accept('Take in', [...unique(placed.flatMap(({edits}) => edits)), takeOut(file, [...gone, ...framing])], {
		removes: [
			...named.map(range => removal(file, textOf(range))),
			...placed.flatMap(({omitted, removes}) => [...omitted, ...removes]),
		],
		sources: placed.flatMap(({sources = []}) => sources),
		keepers: placed.flatMap(({kind, note}) => (kind === 'known' ? note.path : [])),
	});
}

/** The items that pass the loss check. Halving finds the few that fail, so that they hold up no other. */
export function findSettleable(draft: Draft, inboxFile: InboxFile, placed: readonly Placed[]): readonly Placed[] {
	if (checkChoice(draft, settle(inboxFile, placed)).violations.length === 0) return placed;
	if (placed.length <= 1) return [];
	const half = Math.ceil(placed.length / 2);
	return [placed.slice(0, half), placed.slice(half)].flatMap(some => findSettleable(draft, inboxFile, some));
}

/** Whether a file with no items has anything that could go. */
export function canBeCleared(file: Note): boolean {
	return onlyMarkers.test(file.text) || framingOf(file).length > 0;
}

/** The file keeps its mtime, which dates the items that stay. */
export function cutOut(file: Note, ranges: readonly Range[]): Edit {
	return tidy(
		file,
		ranges.map(range => replaceRange(range, '')),
	);
}

export function keepAsNote(placed: Placed, repeats: readonly Placed[] = []): Choice {
	const all = [placed, ...repeats];
	return accept('Make it a note', [...placed.edits, cutOutAll(placed.file, all)], {
		removes: all.flatMap(({omitted, removes}) => [...omitted, ...removes]),
		sources: placed.sources,
	});
}

export function cutOutAll(file: Note, all: readonly Placed[]): Edit {
	return cutOut(
		file,
		all.map(({item}) => item),
	);
}

function takeOut(file: Note, ranges: readonly Range[]): Edit {
	const rest = applySplices(
		file.text,
		ranges.map(range => replaceRange(range, '')),
	);
	return onlyMarkers.test(rest) ? remove(file) : cutOut(file, ranges);
}
