import fs from 'node:fs';
import {describeCause, errorCode, exitStatus} from '../../source/support/errors.ts';

let hasWritten = false;

/** Status 1 promises that nothing changed. Once something has, output that cannot be written is only a warning. */
export function markAsWritten(): void {
	hasWritten = true;
}

/** Says what happens when stdout or stderr cannot be written. Node's own answer is a stack trace. */
export function handleStreamErrors(): void {
	// Hints and warnings are lost, with nowhere left to say so. The result and the status still hold.
	process.stderr.on('error', () => {});
	process.stdout.on('error', error => {
		// A reader such as `head` may stop listening, which is no reason to stop half way through a run.
		if (errorCode(error) === 'EPIPE' || process.stdout.isTTY) return;
		const hint = hasWritten ? 'The changes were made all the same.' : 'Free some space, or send it elsewhere.';
		process.stderr.write(`dream: the output cannot be written: ${describeCause(error)}.\n${hint}\n`);
		// Going on would ask for approval of a report that nobody has seen.
		if (!hasWritten) process.exit(exitStatus.failed);
	});
	if (fs.fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeWhole;
}

/** Node takes a write to a file for done when the disk had room for only a part of it. */
function writeWhole(chunk: Buffer, _encoding: BufferEncoding, done: (error?: Error) => void): void {
	try {
		fs.writeFileSync(process.stdout.fd, chunk);
	} catch (error) {
		done(error instanceof Error ? error : new Error(String(error)));
		return;
	}
	done();
}
