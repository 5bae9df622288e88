import fs from 'node:fs';

/** Only tool output and pasted images come near this, and parsing one line takes several times its size in memory. */
export const maxLineLength = 8 * 1024 * 1024;

const newline = 0x0a;
const chunkSize = 1024 * 1024;
/** Small, since each byte can stand for thousands. */
const compressedChunkSize = 4096;

/** The lines of a file of any size, which may be compressed as `.zst`. A line that is too long is given as nothing. */
export async function* readLines(file: string): AsyncGenerator<string | undefined> {
	// Opening a pipe would otherwise wait for a writer.
	const handle = await fs.promises.open(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
	try {
		if (!(await handle.stat()).isFile()) throw new Error('it is not a regular file');
		yield* linesOf(
			file.endsWith('.zst') ? decompress(chunksOf(handle, compressedChunkSize)) : chunksOf(handle, chunkSize),
		);
	} finally {
		await handle.close();
	}
}

/** Each chunk is overwritten by the next, so that memory does not grow with the file. */
async function* chunksOf(handle: fs.promises.FileHandle, size: number): AsyncGenerator<Uint8Array> {
	const buffer = new Uint8Array(size);
	for (;;) {
		const {bytesRead} = await handle.read(buffer, 0, size);
		if (bytesRead === 0) return;
		yield buffer.subarray(0, bytesRead);
	}
}

async function* decompress(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
	const {Decompress} = await import('fzstd');
	const blocks: Uint8Array[] = [];
	const decoder = new Decompress(block => blocks.push(block));
	for await (const chunk of chunks) {
		// The decoder holds on to what it is given.
		decoder.push(chunk.slice());
		yield* blocks.splice(0);
	}
	decoder.push(new Uint8Array(), true);
	yield* blocks;
}

async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string | undefined> {
	const buffer = Buffer.allocUnsafe(maxLineLength + chunkSize);
	let held = 0;
	let isTooLong = false;
	for await (const chunk of chunks) {
		buffer.set(chunk, held);
		const filled = buffer.subarray(0, held + chunk.length);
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
}
