// Asks git about many objects at once. A name is a blob's id or `commit:path`, and goes in on stdin.

import {unique} from '../support/collections.ts';
import type {History} from './history.ts';

/** A larger file is data, or was generated. */
const maxFileBytes = 2 * 2 ** 20;
const maxBatchBytes = 16 * 2 ** 20;

type GitObject = {readonly id: string; readonly isBlob: boolean; readonly size: number};

/** The objects that exist, by their names. */
export async function findObjects(history: History, asked: readonly string[]): Promise<Map<string, GitObject>> {
	const names = unique(asked).filter(name => !/[\n\r]/.test(name));
	if (names.length === 0) return new Map();
	const answers = (await history.read(['cat-file', '--batch-check', '--buffer'], asInput(names))).split('\n');
	return new Map(
		names.flatMap((name, index) => {
			const [, id, type, size] = /^([\da-f]+) (blob|tree) (\d+)$/.exec(answers[index] ?? '') ?? [];
			return id ? [[name, {id, isBlob: type === 'blob', size: Number(size)}]] : [];
		}),
	);
}

/** Hands over each text file, in order, and tells whether every name was found and read. */
export async function visitTexts(
	history: History,
	names: readonly string[],
	visit: (name: string, text: string) => void,
): Promise<boolean> {
	const objects = await findObjects(history, names);
	for (const batch of batchesOf([...objects].filter(([, {isBlob, size}]) => isBlob && size <= maxFileBytes))) {
		const output = await history.readBytes(['cat-file', '--batch', '--buffer'], asInput(batch.map(([, {id}]) => id)));
		if (!output) return false;
		let position = 0;
		for (const [name, {size}] of batch) {
			if (!history.hasTimeLeft()) return false;
			const from = output.indexOf('\n', position) + 1;
			const bytes = output.subarray(from, from + size);
			if (!bytes.includes(0)) visit(name, bytes.toString());
			position = from + size + 1;
		}
	}
	return names.every(name => objects.has(name));
}

function batchesOf(objects: readonly [string, GitObject][]): [string, GitObject][][] {
	const batches: [string, GitObject][][] = [];
	let room = -1;
	for (const entry of objects) {
		if (entry[1].size > room) {
			batches.push([]);
			room = maxBatchBytes;
		}
		batches.at(-1)?.push(entry);
		room -= entry[1].size;
	}
	return batches;
}

export function asInput(lines: readonly string[]): string {
	return `${lines.join('\n')}\n`;
}
