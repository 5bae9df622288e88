import type {History} from './history.ts';
import {shortId} from './log.ts';
import {visitTexts} from './objects.ts';
import {type Placed, placeReferences} from './places.ts';
import type {LineReference} from './references.ts';
import type {Dated, Verdicts} from './verdict.ts';

/** The trimmed lines of one version of a file. */
type Lines = readonly string[];

/** A number that is off by no more than this still leads to its line. */
const maxDrift = 2;

/** How many lines on either side tell where a line is. */
const reach = 3;

/** `file:line` references that no longer lead to the text that they were written for. */
export async function findMovedLines(history: History, references: readonly Dated<LineReference>[]): Promise<Verdicts> {
	const [{changesByPath}, files] = await Promise.all([history.log(), history.files()]);
	// The first commit of a shallow clone holds lines that were written for earlier versions.
	const datable = references.filter(({commit}) => commit.parent !== undefined || !history.isShallow);
	const placed = (await placeReferences(history, datable)).filter(({place}) => files.has(place));
	const versions = await readLines(
		history,
		placed.flatMap(each => versionsOf(each, history.head)),
	);
	const moved = placed.flatMap(each => {
		const [then, dayAfter, now] = versionsOf(each, history.head).map(name => versions.get(name));
		const index = (each.reference.lines[0] ?? 0) - 1;
		if (then?.[index] === undefined || !dayAfter || !now) return [];
		if (!leadsThere(then, dayAfter, index) || leadsThere(then, now, index)) return [];
		const changes = (changesByPath.get(each.place) ?? []).filter(({commit}) => commit.time >= each.commit.time);
		return {reference: each.reference, then, now, index, changes};
	});
	const earlier = await readLines(
		history,
		moved.flatMap(({changes}) => changes.flatMap(({before}) => before ?? [])),
	);

	return moved.flatMap(({reference, then, now, index, changes}) => {
		const last = changes.find(({before = ''}) => leadsThere(then, earlier.get(before) ?? [], index));
		if (!last) return [];
		const ending = `${reference.text} has not led to its line since commit ${shortId(last.commit)}.`;
		const numbers = reference.lines.flatMap(number => findAgain(then, now, number - 1) ?? []).map(found => found + 1);
		const isFound = numbers.length === reference.lines.length && numbers.every((n, i) => n >= (numbers[i - 1] ?? 0));
		const replacement = isFound ? renumber(reference, numbers) : undefined;
		return [[reference, {message: replacement ? `${ending} It is ${replacement} now.` : ending, replacement}]];
	});
}

function versionsOf({commit, dayAfter = commit, place}: Placed<LineReference>, head: string): string[] {
	return [commit.id, dayAfter.id, head].map(id => `${id}:${place}`);
}

async function readLines(history: History, names: readonly string[]): Promise<Map<string, Lines>> {
	const versions = new Map<string, Lines>();
	await visitTexts(history, names, (name, text) => {
		versions.set(
			name,
			text.split('\n').map(line => line.trim()),
		);
	});
	return versions;
}

/** Whether the line is still about where it was. One that was reworded, or is only a bracket, goes by its neighbours. */
function leadsThere(then: Lines, now: Lines, index: number): boolean {
	const isInPlace = (at: number): boolean =>
		now.slice(Math.max(0, at - maxDrift), at + maxDrift + 1).includes(then[at] ?? '');
	if (isTelling(then[index]) && now.includes(then[index] ?? '')) return isInPlace(index);
	const neighbours = around(index).filter(at => isTelling(then[at]));
	return neighbours.length === 0 || neighbours.some(isInPlace);
}

/** The one place where a line stands now. Among several, it is the one that has all of its neighbours. */
function findAgain(then: Lines, now: Lines, index: number): number | undefined {
	const places = [...now.keys()].filter(at => now[at] === then[index]);
	if (places.length === 1 && isTelling(then[index])) return places[0];
	const alike = places.filter(at => around(index).every(near => then[near] === now[near - index + at]));
	return alike.length === 1 ? alike[0] : undefined;
}

function around(index: number): number[] {
	return Array.from({length: 2 * reach + 1}, (_, step) => index - reach + step);
}

function isTelling(line = ''): boolean {
	return line.length >= 6 && /\p{L}/u.test(line);
}

function renumber({text, path}: LineReference, numbers: readonly number[]): string {
	const end = text.indexOf(path) + path.length;
	let index = 0;
	return text.slice(0, end) + text.slice(end).replace(/\d+/g, () => String(numbers[index++]));
}
