import {memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import type {Edit} from './edits.ts';

/** Why some edits are never made unattended, as a sentence for the owner, or nothing if they may be. */
export function whyNeedsPerson(draft: Draft, edits: readonly Edit[]): string | undefined {
	const leaving = edits.filter(({kind}) => kind === 'move' || kind === 'delete').map(({path}) => path);
	const path = leaving.find(each => linkersOf(draft).has(each));
	return path && `${linkersOf(draft).get(path)} links to ${path}.`;
}

/** The notes that a file which is no note links to, each with that file's path. */
const linkersOf = memoize(
	({bystanders, resolver}: Draft) =>
		new Map(bystanders.flatMap(file => file.links.map(link => [resolver.noteAt(link, file.path)?.path, file.path]))),
);
