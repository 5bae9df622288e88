// One run is one file of JSON lines: a header, then each changed file before and after. It is first the journal,
// then the committed journal, and at last the run's entry in history.
import {isUtf8} from 'node:buffer';
import fs from 'node:fs';
import * as z from 'zod/mini';
import {decisionSchema} from '../kb/decisions.ts';
import {parseFile, validate} from '../support/schema.ts';
import {type Snapshot, sideFile, writeDurably} from './disk.ts';

const headerSchema = z.object({
	version: z.literal(1),
	id: z.string().check(z.regex(/^\d+$/)),
	time: z.iso.datetime(),
	command: z.enum(['review', 'auto', 'forget', 'undo']),
	/** For an undo: the run that it reversed, or the one note of that run that it brought back. */
	undoes: z.optional(z.object({run: z.string(), note: z.optional(z.string())})),
	proposals: z.array(
		z.object({stage: z.string(), notes: z.array(z.string()), summary: z.string(), reason: z.string(), key: z.string()}),
	),
	files: z.array(
		z.object({path: z.string(), action: z.enum(['create', 'update', 'delete']), replacedBy: z.optional(z.string())}),
	),
	remembered: z.array(decisionSchema),
	/** For an undo: the decisions that it took back. */
	withdrawn: z.optional(z.array(decisionSchema)),
	/** The folders that the run made. */
	folders: z.optional(z.array(z.string())),
	/** False in the journal of a run that is to leave no history. */
	isRecorded: z.optional(z.literal(false)),
});

const snapshotSchema = z.object({
	text: z.optional(z.string()),
	base64: z.optional(z.base64()),
	mode: z.int(),
	mtime: z.number(),
});

const writeSchema = z.object({path: z.string(), before: z.optional(snapshotSchema), after: z.optional(snapshotSchema)});

export type RunHeader = z.infer<typeof headerSchema>;

/** With no `before` the file is new, and with no `after` it is removed. */
export type Write = {readonly path: string; readonly before?: Snapshot; readonly after?: Snapshot};

export type Run = {readonly header: RunHeader; readonly writes: readonly Write[]};

/** The file appears whole or not at all, readable by its owner only. */
export function writeRun(file: string, run: Run): void {
	writeDurably(sideFile(file, 'new'), serializeRun(run), {mode: 0o600});
	fs.renameSync(sideFile(file, 'new'), file);
}

function* serializeRun({header, writes}: Run): Generator<string> {
	yield `${JSON.stringify(header)}\n`;
	for (const {path, before, after} of writes) {
		yield `${JSON.stringify({path, before: before && store(before), after: after && store(after)})}\n`;
	}
}

export function readRun(file: string): Run {
	const [header, ...writes] = parseFile(file, () => parseLines(fs.readFileSync(file)));
	return {
		header: validate(headerSchema, header, file),
		writes: writes.map(line => {
			const {path, before, after} = validate(writeSchema, line, file);
			return {path, before: before && restore(before), after: after && restore(after)};
		}),
	};
}

/** Reads no further than the first line. */
export function readHeader(file: string): RunHeader {
	return validate(
		headerSchema,
		parseFile(file, () => parseLines(readFirstLine(file))[0]),
		file,
	);
}

/** Line by line, since a large run is longer than a string can be. */
function parseLines(bytes: Buffer): unknown[] {
	const lines: unknown[] = [];
	for (let from = 0, to = 0; from < bytes.length; from = to + 1) {
		to = bytes.indexOf('\n', from);
		if (to === -1) to = bytes.length;
		lines.push(JSON.parse(bytes.toString('utf8', from, to)));
	}
	return lines;
}

function readFirstLine(file: string): Buffer {
	const descriptor = fs.openSync(file, 'r');
	try {
		const chunks: Buffer[] = [];
		for (;;) {
			const buffer = Buffer.alloc(64 * 1024);
			const chunk = buffer.subarray(0, fs.readSync(descriptor, buffer));
			const end = chunk.indexOf('\n');
			chunks.push(end === -1 ? chunk : chunk.subarray(0, end));
			if (end !== -1 || chunk.length === 0) return Buffer.concat(chunks);
		}
	} finally {
		fs.closeSync(descriptor);
	}
}

/** Text stays text, so that an original can be found with grep. */
function store({bytes, mode, mtime}: Snapshot): z.infer<typeof snapshotSchema> {
	return {...(isUtf8(bytes) ? {text: bytes.toString()} : {base64: bytes.toString('base64')}), mode, mtime};
}

function restore({text, base64, mode, mtime}: z.infer<typeof snapshotSchema>): Snapshot {
	return {
		bytes: text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text),
		mode: mode & 0o777,
		mtime,
	};
}
