import {rewrite} from '../../kb/edits.ts';
import {insertionOf} from '../../kb/entries/append-entry.ts';
import {createRoomTaker} from '../../kb/entries/budget.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import {removal} from '../../pass/proposal.ts';
import type {Capture} from './capture.ts';
import type {Placed} from './place-items.ts';

type Placement = Pick<Placed, 'note' | 'edits' | 'removes' | 'reason' | 'lacksRoom'>;

/** An entry has no place for fields, and these only file a fact. */
const filingKeys = new Set(['source', 'type', 'tags', 'description']);

/** Whether an entry can hold all of an item. */
export function fitsEntry({words}: Capture): boolean {
	return (words.frontmatter?.entries ?? []).every(({key}) => filingKeys.has(key));
}

/** Gives a function that makes an entry of each item in turn. One that is not `isReady` waits anyway, and takes no room. */
export function createEntryPlacer(home: EntryFile): (capture: Capture, isReady: boolean) => Placement {
	const takeRoom = createRoomTaker(home);
	let isFirst = true;
	return ({file, words}, isReady) => {
		const {description = ''} = words.fields;
		const body = words.body.trim();
		const insertion = insertionOf(
			home,
			body.includes(description) ? body : `${description.replace(/(?<=[\p{L}\p{N}])$/u, '.')} ${body}`,
			isFirst,
		);
		const fields = (words.frontmatter?.entries ?? []).filter(({key}) => filingKeys.has(key));
		const placement = {
			note: home.file,
			edits: [rewrite(home.file, [insertion])],
			removes: fields.map(({from, to}) => removal(file, words.text.slice(from, to))),
		};
		if (!isReady) return placement;
		const budget = takeRoom(insertion.text);
		if (budget) return {...placement, lacksRoom: true, reason: `would take ${home.file.path} over its ${budget}`};
		isFirst = false;
		return placement;
	};
}
