// One run is one file of JSON lines: a header, then each changed file before and after. It is first the journal,
// then the committed journal, and at last the run's entry in history.

import {isUtf8} from 'node:buffer';
import fs from 'node:fs';
import * as z from 'zod/mini';
import {decisionSchema} from '../kb/decisions.ts';
import {renameFile} from '../support/busy-files.ts';
import {isPlainObject} from '../support/collections.ts';
import {NewerVersionError, UsageError} from '../support/errors.ts';
import {parseJson} from '../support/text.ts';
import {type Snapshot, sideFile, writeDurably} from './disk.ts';
import {restoreSnapshot, snapshotSchema, storeSnapshot} from './stored-snapshot.ts';

const headerSchema = z.object({
	version: z.literal(1),
	id: z.string().check(z.regex(/^\d+$/)),
	time: z.iso.datetime(),
	command: z.enum(['review', 'auto', 'forget', 'correct', 'undo']),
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

const writeSchema = z.object({path: z.string(), before: z.optional(snapshotSchema), after: z.optional(snapshotSchema)});

export type RunHeader = z.infer<typeof headerSchema>;

/** With no `before` the file is new, and with no `after` it is removed. */
export type Write = {readonly path: string; readonly before?: Snapshot; readonly after?: Snapshot};

export type Run = {readonly header: RunHeader; readonly writes: readonly Write[]};

/** A record that is empty, garbled or incomplete. Nothing is restored from it, and it is never rewritten. */
export class DamagedRecordError extends UsageError {
	constructor(file: string, why: string) {
		super(`${file} is damaged: ${why}`, 'Restore it from a backup, or move it away.');
	}
}

export function actionOf({before, after}: Write): RunHeader['files'][number]['action'] {
	return before ? (after ? 'update' : 'delete') : 'create';
}

/** The file appears whole or not at all, readable by its owner only. */
export function writeRun(file: string, run: Run): void {
	writeDurably(sideFile(file, 'new'), serializeRun(run), {mode: 0o600});
	renameFile(sideFile(file, 'new'), file);
}

function* serializeRun({header, writes}: Run): Generator<string> {
	yield `${JSON.stringify(header)}\n`;
	for (const {path, before, after} of writes) {
		yield `${JSON.stringify({path, before: before && storeSnapshot(before), after: after && storeSnapshot(after)})}\n`;
	}
}

/** Throws unless the record holds every file that its header lists, each as it was stored. */
export function readRun(file: string): Run {
	const [first, ...lines] = splitLines(fs.readFileSync(file));
	const header = parseHeader(file, first);
	const writes = lines.map((line, index): Write => {
		const stored = writeSchema.safeParse(parseLine(line)).data;
		const [before, after] = [stored?.before, stored?.after].map(snapshot => snapshot && restoreSnapshot(snapshot));
		if (!stored || (stored.before && !before) || (stored.after && !after) || !(before ?? after))
			throw new DamagedRecordError(file, `line ${index + 2} is garbled or cut short`);
		return {path: stored.path, before, after};
	});
	const actions = new Map(writes.map(write => [write.path, actionOf(write)]));
	const held = header.files.filter(({path, action}) => actions.get(path) === action).length;
	if (held < header.files.length)
		throw new DamagedRecordError(file, `it holds only ${held} of the ${header.files.length} files of its run`);
	if (writes.length > held) throw new DamagedRecordError(file, 'it holds more files than its run changed');
	return {header, writes};
}

/** Reads no further than the first line. */
export function readHeader(file: string): RunHeader {
	return parseHeader(file, splitLines(readFirstLine(file))[0]);
}

function parseHeader(file: string, line: Buffer | undefined): RunHeader {
	if (!line) throw new DamagedRecordError(file, 'it is empty');
	const data = parseLine(line);
	if (isPlainObject(data) && Number(data.version) > 1)
		throw new NewerVersionError(`${file} has an unknown version`, 'A newer dream may have written it: upgrade dream.');
	const header = headerSchema.safeParse(data).data;
	if (!header) throw new DamagedRecordError(file, 'line 1 is garbled or cut short');
	return header;
}

function parseLine(line: Buffer): unknown {
	return isUtf8(line) ? parseJson(line.toString()) : undefined;
}

/** As bytes, since a large run is longer than a string can be. */
function splitLines(bytes: Buffer): Buffer[] {
	const lines: Buffer[] = [];
	for (let from = 0, to = 0; from < bytes.length; from = to + 1) {
		to = bytes.indexOf('\n', from);
		if (to === -1) to = bytes.length;
		if (to > from) lines.push(bytes.subarray(from, to));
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
