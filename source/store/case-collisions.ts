import {foldCase} from '../support/file-names.ts';
import type {Write} from './run-record.ts';

/**
 * The removals and creations of a run whose paths differ only in case or Unicode form, as when `Foo.md` is renamed to
 * `foo.md`. On macOS and Windows those are one file, so the usual order, with removals last, would remove the new one.
 */
export function findCaseCollisions(writes: readonly Write[]): Set<Write> {
	const fold = ({path}: Write): string => foldCase(path);
	const removed = writes.filter(({after}) => !after);
	const created = writes.filter(({before}) => !before);
	const [removedNames, createdNames] = [new Set(removed.map(fold)), new Set(created.map(fold))];
	return new Set(
		[...removed, ...created].filter(write => removedNames.has(fold(write)) && createdNames.has(fold(write))),
	);
}
