// When `--auto` last completed on a KB. It is kept outside the KB, so that a run which finds nothing changes no byte there.
import fs from 'node:fs';
import path from 'node:path';
import {isPlainObject} from '../support/collections.ts';
import {writePrivateFile} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import {userFolders} from '../support/user-folders.ts';

/** A record that is missing, unreadable or from the future holds no run back. */
export function isDue(root: string, interval: number, now: number): boolean {
	const age = now - lastRunOf(root);
	return !(age >= 0 && age < interval);
}

export function recordRun(root: string, time: number): void {
	writePrivateFile(lastRunFile(root), `${JSON.stringify({version: 1, kb: root, time: new Date(time)})}\n`);
}

export function lastRunFile(root: string): string {
	return path.join(userFolders().state, 'last-run', `${digest(root)}.json`);
}

/** Checked by hand: loading a schema library would take longer than all the rest of a run that is not due. */
function lastRunOf(root: string): number {
	try {
		const record: unknown = JSON.parse(fs.readFileSync(lastRunFile(root), 'utf8'));
		return isPlainObject(record) && record.version === 1 ? Date.parse(String(record.time)) : Number.NaN;
	} catch {
		return Number.NaN;
	}
}
