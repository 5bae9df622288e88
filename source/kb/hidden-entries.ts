import type {Note} from '../note/note.ts';
import {splitLines} from '../note/splice.ts';
import {groupBy} from '../support/collections.ts';
import type {Draft} from './draft.ts';
import {fitsBudget, measureIndex} from './index-budget.ts';
import {indexName} from './roles.ts';

/** An index that a change takes over its budget, or in which it pushes a line that the agent loaded past the cut. */
export function findOverfilledIndex(before: Draft, after: Draft): Note | undefined {
	return after.indexes.find(index => {
		const old = before.byOrigin(index.origin);
		if (`${index.stem}.md` !== indexName || old?.text === index.text || fitsBudget(index)) return false;
		if (!old || fitsBudget(old)) return true;
		const now = splitAtBudget(index, after, after);
		return [...splitAtBudget(old, before, after).loaded].some(key => now.hidden.has(key) && !now.loaded.has(key));
	});
}

/** A line is known by the notes that it leads to in `latest`, since its links may be retargeted, or else by its text. */
function splitAtBudget(index: Note, draft: Draft, latest: Draft): Record<'loaded' | 'hidden', Set<Note | string>> {
	const {cutAt = index.text.length} = measureIndex(index);
	const linksByLine = groupBy(index.links, ({from}) => index.lineAt(from));
	const sides = {loaded: new Set<Note | string>(), hidden: new Set<Note | string>()};
	for (const [place, {from, to}] of splitLines(index.text).entries()) {
		const notes = (linksByLine.get(place + 1) ?? []).flatMap(link => {
			const target = draft.resolver.noteAt(link, index.path);
			return (target && latest.survivorOf(target.origin)) ?? [];
		});
		for (const key of notes.length > 0 ? notes : [index.text.slice(from, to).trim()]) {
			if (key !== '') sides[from < cutAt ? 'loaded' : 'hidden'].add(key);
		}
	}
	return sides;
}
