import {unique} from '../support/collections.ts';
import {readGitBytes} from '../support/git.ts';
import type {History} from './history.ts';
import {shortId} from './log.ts';
import {indexPlaces, placeReferences} from './places.ts';
import type {PathReference} from './references.ts';
import {findDeletion, followRenames} from './renames.ts';
import type {Dated, Verdicts} from './verdict.ts';

/** Paths that named one place when they were written, and name none now. Those of the memory itself are links. */
export async function findMissingPaths(
	history: History,
	references: readonly Dated<PathReference>[],
	isMemory: (path: string) => boolean,
): Promise<Verdicts> {
	const [log, files] = await Promise.all([history.log(), history.files()]);
	if (files.size === 0) return [];
	const placesNow = indexPlaces(files.keys());
	const unmatched = references.filter(({reference}) => placesNow(reference.path).length === 0);
	const placed = (await placeReferences(history, unmatched)).filter(({place}) => !isMemory(place));
	const ignored = await findIgnored(history, unique(placed.map(({place}) => place)));
	const gone = placed.filter(({place}) => !ignored.has(place));
	const newPlaces = await followRenames(
		history,
		gone.map(({place}) => place),
		place => placesNow(place).includes(place),
	);

	return gone.flatMap(({reference, place}) => {
		const deletion = findDeletion(log, place);
		if (!deletion) return [];
		const newPlace = newPlaces.get(place);
		const replacement = newPlace && spellLike(reference, newPlace);
		const ending = `The repository no longer has ${reference.text}: it went in commit ${shortId(deletion.commit)}.`;
		const message = replacement ? `${ending} It is ${replacement} now.` : ending;
		return [[reference, {message, replacement, gonePath: place}]];
	});
}

/** A file that git has been told to ignore may well exist for whoever wrote the note. */
async function findIgnored(history: History, places: readonly string[]): Promise<Set<string>> {
	if (places.length === 0) return new Set();
	// It fails when nothing is ignored, which is no gap in the history.
	const asked = places.flatMap(place => [`./${place}`, `./${place}/`]);
	const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '--stdin', '-z'];
	const output = await readGitBytes(history.top, args, {input: `${asked.join('\0')}\0`});
	return new Set((output?.toString() ?? '').split('\0').map(path => path.replace(/^\.\/|\/$/g, '')));
}

function spellLike({text}: PathReference, place: string): string {
	return `${text.startsWith('./') ? './' : ''}${place}${text.endsWith('/') ? '/' : ''}`;
}
