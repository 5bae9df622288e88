import {unique} from '../support/collections.ts';
import type {History} from './history.ts';
import {type Change, type Log, plainDiff} from './log.ts';
import {asInput} from './objects.ts';

const maxRenames = 5;

/** The change that took away a file, or the last file of a folder. */
export function findDeletion({changes, changesByPath}: Log, place: string): Change | undefined {
	const own = changesByPath.get(place)?.find(({isDeletion}) => isDeletion);
	return own ?? changes.find(({isDeletion, path}) => isDeletion && path.startsWith(`${place}/`));
}

/** Where each file or folder that has gone is now, if git can follow it there. */
export async function followRenames(
	history: History,
	gone: readonly string[],
	exists: (place: string) => boolean,
): Promise<Map<string, string>> {
	const log = await history.log();
	const found = new Map<string, string>();
	let trails = unique(gone).map(start => ({start, place: start}));
	for (let step = 0; step < maxRenames && trails.length > 0; step++) {
		const ends = trails.flatMap(trail => {
			const commit = findDeletion(log, trail.place)?.commit.id;
			return commit ? {...trail, commit} : [];
		});
		const fates = await readFates(history, unique(ends.map(({commit}) => commit)));
		trails = ends.flatMap(({start, place, commit}) => {
			const next = renamedTo(place, fates.get(commit) ?? []);
			if (next === undefined) return [];
			if (!exists(next)) return {start, place: next};
			found.set(start, next);
			return [];
		});
	}
	return found;
}

/** A file that a commit deleted, or renamed if it has a `to`. */
type Fate = {readonly from: string; readonly to: string | undefined};

async function readFates(history: History, commits: readonly string[]): Promise<Map<string, Fate[]>> {
	const format = ['-r', '-z', '--name-status', '--find-renames=60%', '--diff-filter=DR', ...plainDiff];
	const output = commits.length === 0 ? '' : await history.read(['diff-tree', '--stdin', ...format], asInput(commits));
	const fields = output.split('\0');
	const byCommit = new Map<string, Fate[]>();
	let fates: Fate[] = [];
	for (let index = 0; index < fields.length; index++) {
		const field = fields[index] ?? '';
		if (/^[DR]/.test(field)) fates.push({from: fields[++index] ?? '', to: field === 'D' ? undefined : fields[++index]});
		else {
			fates = [];
			byCommit.set(field, fates);
		}
	}
	return byCommit;
}

/** A folder was renamed if most of its files went to one other, under their own names. */
function renamedTo(place: string, fates: readonly Fate[]): string | undefined {
	const targets = fates
		.filter(({from}) => `${from}/`.startsWith(`${place}/`))
		.map(({from, to}) => {
			const rest = from.slice(place.length);
			return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : undefined;
		});
	return unique(targets).find(target => 2 * targets.filter(each => each === target).length > targets.length);
}
