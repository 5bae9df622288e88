import fs from 'node:fs';

/** Only tool output and pasted images come near this, and parsing one line takes several times its size in memory. */
export const maxLineLength = 8 * 1024 * 1024;

const newline = 0x0a;
const chunkSize = 1024 * 1024;

/** The lines of a file of any size, through one buffer. A line that is too long is given as nothing. */
export async function* readLines(file: string): AsyncGenerator<string | undefined> {
	// Opening a pipe would otherwise wait for a writer.
	const handle = await fs.promises.open(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
	try {
		if (!(await handle.stat()).isFile()) throw new Error('it is not a regular file');
		const buffer = Buffer.allocUnsafe(maxLineLength + chunkSize);
		let held = 0;
		let isTooLong = false;
		for (;;) {
			const {bytesRead} = await handle.read(buffer, held, chunkSize);
			if (bytesRead === 0) break;
			const filled = buffer.subarray(0, held + bytesRead);
			let from = 0;
			for (let to = filled.indexOf(newline, held); to !== -1; to = filled.indexOf(newline, from)) {
				yield isTooLong ? undefined : filled.toString('utf8', from, to);
				[from, isTooLong] = [to + 1, false];
			}
			isTooLong ||= filled.length - from > maxLineLength;
			held = isTooLong ? 0 : filled.length - from;
			if (from > 0) buffer.copyWithin(0, from, from + held);
		}
		if (isTooLong || held > 0) yield isTooLong ? undefined : buffer.toString('utf8', 0, held);
	} finally {
		await handle.close();
	}
}
