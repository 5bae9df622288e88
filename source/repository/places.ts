// Which file or folder a note means by a path, which may be given from any folder further down.

import {posix} from 'node:path';
import {groupBy} from '../support/collections.ts';
import type {History} from './history.ts';
import {findObjects} from './objects.ts';
import type {LineReference, PathReference} from './references.ts';
import type {Dated} from './verdict.ts';

export type Placed<Kind extends PathReference | LineReference> = Dated<Kind> & {readonly place: string};

/** A name that more places than this have had tells none of them. */
const maxNamesakes = 50;

/** Looks up the files, and the folders above them, that end in a path's whole segments. */
export function indexPlaces(files: Iterable<string>): (path: string) => string[] {
	const places = new Set<string>();
	for (const file of files)
		for (let place = file; place !== '.' && !places.has(place); place = posix.dirname(place)) places.add(place);
	const byName = groupBy(places, place => posix.basename(place));
	return path => (byName.get(posix.basename(path)) ?? []).filter(place => `/${place}`.endsWith(`/${path}`));
}

/** The references that matched exactly one place when they were written. */
export async function placeReferences<Kind extends PathReference | LineReference>(
	history: History,
	references: readonly Dated<Kind>[],
): Promise<Placed<Kind>[]> {
	if (references.length === 0) return [];
	const [{changesByPath}, files] = await Promise.all([history.log(), history.files()]);
	const placesOf = indexPlaces([...changesByPath.keys(), ...files.keys()]);
	const asked = references
		.map(dated => ({dated, places: placesOf(dated.reference.path)}))
		.filter(({places}) => places.length <= maxNamesakes);
	const objects = await findObjects(
		history,
		asked.flatMap(({dated, places}) => places.map(place => `${dated.commit.id}:${place}`)),
	);
	return asked.flatMap(({dated, places}) => {
		const [place, ...others] = places.filter(each => objects.has(`${dated.commit.id}:${each}`));
		return place !== undefined && others.length === 0 ? {...dated, place} : [];
	});
}
