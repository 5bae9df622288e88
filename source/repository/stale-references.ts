// A reference is stale if it was true when its line was written and is false now.

import fs from 'node:fs';
import path from 'node:path';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Kb} from '../kb/kb.ts';
import type {Note} from '../note/note.ts';
import {Cache} from '../support/cache.ts';
import {isInside} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import {findClosedWork} from './closed-work.ts';
import {type Citing, dateReferences, memoryFolderIn} from './date-references.ts';
import {type History, openHistory} from './history.ts';
import {maxCommits} from './log.ts';
import {findMissingPaths} from './missing-paths.ts';
import {findMissingSymbols} from './missing-symbols.ts';
import {findMovedLines} from './moved-lines.ts';
import {type Reference, referencesIn} from './references.ts';
import type {Dated, Verdict} from './verdict.ts';

export type StaleReference = Verdict & {readonly note: Note; readonly reference: Reference};

/** Why there may be more stale references than were found. */
export type Limit = 'unreadable' | 'shallow' | 'partial' | 'slow';

export type Staleness = {readonly stale: readonly StaleReference[]; readonly limit?: Limit};

type Setting = {
	/** The files' paths start from its root. */
	readonly kb: Kb;
	readonly repository: string;
	readonly maxMilliseconds?: number;
};

/** What is cached for a file: a verdict or none for each of its references, in order. */
type Checked = {readonly verdicts: readonly (Verdict | null)[]; readonly hasGaps: boolean};

export async function findStaleReferences(
	files: readonly Note[],
	{kb, repository, maxMilliseconds = 60_000}: Setting,
): Promise<Staleness> {
	// The user's global instructions are about no one repository.
	const isGlobal = ({role, origin}: Note): boolean =>
		role === 'instruction' && !isInside(repository, path.resolve(kb.root, origin));
	const citing = files
		.filter(note => !isGlobal(note) && !isSuperseded(note) && !note.hasConflictMarkers)
		.map(note => ({note, references: referencesIn(note)}))
		.filter(({references}) => references.length > 0);
	if (citing.length === 0) return {stale: []};
	const history = await openHistory(repository, maxMilliseconds);
	if (!history) return {stale: [], limit: 'unreadable'};

	const cache = new Cache<Checked>(kb.root, 'references', history.revision);
	const due = citing.filter(({note}) => !cache.get(keyOf(note)));
	if (due.length > 0) {
		const verdicts = await checkReferences(history, kb, due);
		for (const {note, references} of due)
			cache.set(keyOf(note), {verdicts: references.map(each => verdicts.get(each) ?? null), hasGaps: history.hasGaps});
		if (!history.isCutShort) cache.save();
	}

	const checked = citing.map(file => ({...file, ...cache.get(keyOf(file.note))}));
	const stale = checked.flatMap(({note, references, verdicts = []}) =>
		references.flatMap((reference, index) => {
			const verdict = verdicts[index];
			return verdict && !isBackOnDisk(history, verdict) ? {...verdict, note, reference} : [];
		}),
	);
	const hasGaps = checked.some(file => file.hasGaps);
	return {stale, limit: limitOf(history, hasGaps)};
}

async function checkReferences(history: History, kb: Kb, files: readonly Citing[]): Promise<Map<Reference, Verdict>> {
	const [dated] = await Promise.all([dateReferences(history, kb, files), history.files()]);
	if ((await history.log()).commits.length === maxCommits) history.hasGaps = true;
	const folder = memoryFolderIn(history, kb);
	const isMemory = (file: string): boolean => folder !== undefined && `${file}/`.startsWith(`${folder}/`);
	const work = files.flatMap(({references}) => references.filter(reference => reference.kind === 'work'));
	// Symbols come last, since they take longest and the time may run out.
	return new Map([
		...(await findClosedWork(history, work)),
		...(await findMissingPaths(history, ofKind(dated, 'path'), isMemory)),
		...(await findMovedLines(history, ofKind(dated, 'line'))),
		...(await findMissingSymbols(history, ofKind(dated, 'symbol'), isMemory)),
	]);
}

function ofKind<Kind extends Reference['kind']>(all: readonly Dated[], kind: Kind): Dated<Reference & {kind: Kind}>[] {
	return all.filter((dated): dated is Dated<Reference & {kind: Kind}> => dated.reference.kind === kind);
}

function keyOf({origin, text, mtime}: Note): string {
	return digest(origin, text, String(mtime));
}

/** A file may have been restored and not yet committed. A folder lingers for the sake of what git ignores in it. */
function isBackOnDisk({top}: History, {gonePath}: Verdict): boolean {
	const file = gonePath && path.join(top, gonePath);
	return Boolean(file && fs.existsSync(file) && !fs.statSync(file).isDirectory());
}

function limitOf({isCutShort, isShallow}: History, hasGaps: boolean): Limit | undefined {
	if (isCutShort) return 'slow';
	if (isShallow) return 'shallow';
	return hasGaps ? 'partial' : undefined;
}
