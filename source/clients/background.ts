import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {userFolders} from '../support/user-folders.ts';

const maxLogLength = 1024 * 1024;

/** Starts a shell script that outlives this process and holds none of its pipes open. Its output goes to a log. */
export async function startInBackground(script: string): Promise<void> {
	const file = path.join(userFolders().state, 'background.log');
	fs.mkdirSync(path.dirname(file), {recursive: true, mode: 0o700});
	if ((fs.statSync(file, {throwIfNoEntry: false})?.size ?? 0) > maxLogLength) fs.rmSync(file, {force: true});
	const log = fs.openSync(file, 'a', 0o600);
	try {
		const child = spawn('sh', ['-c', script], {detached: true, windowsHide: true, stdio: ['ignore', log, log]});
		await once(child, 'spawn');
		child.unref();
	} finally {
		fs.closeSync(log);
	}
}
