import fs from 'node:fs';
import {millisecondsPerDay} from '../support/days.ts';
import {describeCause} from '../support/errors.ts';
import {plural} from '../support/text.ts';
import {damagedRuns, listRuns, undoneRuns} from './history.ts';
import {originalsFolder, runFile, writablePath} from './paths.ts';
import type {Notify} from './writer.ts';

const defaultHistoryDays = 365;

/** However old they are, the latest runs can always be undone. */
const minRunsKept = 10;

/** Drops old runs, and first names each removed note whose last copy goes with them. A damaged run stays. */
export function expireHistory(root: string, days: number | null = defaultHistoryDays, notify: Notify): void {
	if (days === null) return;
	try {
		const runs = listRuns(root);
		const undone = undoneRuns(runs);
		const expired = runs
			.slice(minRunsKept)
			.filter(({time}) => Date.now() - Date.parse(time) >= days * millisecondsPerDay)
			.filter(({id}) => damagedRuns(root, [id]).size === 0);
		for (const {id, files, time} of expired.toReversed()) {
			const removed = undone.has(id)
				? []
				: files.filter(({action, path}) => action === 'delete' && !fs.existsSync(`${root}/${path}`));
			if (removed.length > 0) {
				const names = removed.map(({path}) => path).join(', ');
				notify(
					`Run ${id} of ${time.slice(0, 10)} has left history, with the last copy of ${plural(removed.length, 'removed file')}: ${names}.`,
				);
			}
			fs.rmSync(writablePath(root, `${originalsFolder}/${id}`), {recursive: true, force: true});
			fs.rmSync(runFile(root, id));
		}
	} catch (error) {
		notify(`Old history was kept: ${describeCause(error)}`);
	}
}
