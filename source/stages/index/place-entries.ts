import type {Draft} from '../../kb/draft.ts';
import {fitsBudget, indexBudget} from '../../kb/index-budget.ts';
import {isReminder} from '../../kb/roles.ts';
import {defaultFormat} from '../../note/encoding.ts';
import {Note} from '../../note/note.ts';
import {appendParagraph, nextLineStart, replaceRange} from '../../note/splice.ts';
import {linesAt} from './listing.ts';
import {addByType, byType, type Line} from './sections.ts';
import {isLinkedFrom, pointerLine, subIndexPath} from './sub-indexes.ts';

type Placed = {
	readonly main: Note;
	/** The sub-index that takes `count` entries, and the line that leads to it. */
	readonly overflow?: {readonly index: Note; readonly count: number; readonly pointer: string};
};

export const indexTitle = '# Memory\n';

/** The index at a path, or an empty one. */
export function indexAt(draft: Draft, path: string): Note {
	return (
		draft.files.get(path) ??
		new Note({path, origin: path, role: 'index', text: indexTitle, format: defaultFormat, mtime: 0})
	);
}

/** Adds as many entries to an index as its budget allows, the most needed first, and the rest to a linked sub-index. */
export function placeEntries(draft: Draft, index: Note, added: readonly Line[]): Placed {
	const whole = added.length <= indexBudget.lines && addByType(draft, index, added);
	if (whole && (added.length === 0 || fitsBudget(whole))) return {main: whole};

	// A reminder that the agent never loads reminds nobody.
	const lines = added.toSorted(
		(a, b) => Number(isReminder(b.note)) - Number(isReminder(a.note)) || byType(a.note, b.note),
	);
	const path = subIndexPath(draft, index, 'more');
	const pointer = pointerLine(index, path, 'More notes');
	const isLinked = isLinkedFrom(draft, draft.files.get(index.path), path);
	const withFirst = (count: number): Note => {
		const filled = addByType(draft, index, lines.slice(0, count));
		return isLinked ? filled : addPointer(filled, pointer);
	};
	let [count, tooMany] = [0, Math.min(lines.length, indexBudget.lines)];
	while (tooMany - count > 1) {
		const middle = (count + tooMany) >> 1;
		if (fitsBudget(withFirst(middle))) count = middle;
		else tooMany = middle;
	}
	const main = withFirst(count);
	return {
		main: fitsBudget(index) && !fitsBudget(main) ? freeLines(main) : main,
		overflow: {index: addByType(draft, indexAt(draft, path), lines.slice(count)), count: lines.length - count, pointer},
	};
}

function addPointer(index: Note, pointer: string): Note {
	const last = index.blocks.at(-1);
	return index.edited([
		last?.item ? linesAt(index, last.group.to, `${pointer}\n`) : appendParagraph(index.text, pointer),
	]);
}

/** Makes room for a pointer in a full index, from the blank lines under `#` headings, which mean nothing. */
function freeLines(index: Note): Note {
	const {text} = index;
	const blanks = index.blocks
		.filter(
			({kind, from, to}) => kind === 'heading' && text[from] === '#' && text[to] === '\n' && !index.isLockedAt(from),
		)
		.map(({to}) => replaceRange({from: to, to: nextLineStart(text, to)}, ''));
	// The pointer takes one line, and at most one blank line before it.
	return [1, 2].map(count => index.edited(blanks.slice(-count))).find(fitsBudget) ?? index;
}
