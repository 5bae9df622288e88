// What an install added to each settings file, so that `--remove` takes away that and nothing of the user's.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {readIfPresent, writePrivateFile} from '../../support/files.ts';
import {digest} from '../../support/hash.ts';
import {parseFile, validate} from '../../support/schema.ts';
import {lastingStateFolder, userFolders} from '../../support/user-folders.ts';

const receiptSchema = z.object({version: z.literal(1), file: z.string(), added: z.array(z.string())});

export function readReceipt(settingsFile: string): string[] | undefined {
	const file = placesOf(settingsFile).find(each => fs.existsSync(each)) ?? receiptFile(settingsFile);
	const bytes = readIfPresent(file);
	if (!bytes) return undefined;
	const data: unknown = parseFile(file, () => JSON.parse(String(bytes)));
	return validate(receiptSchema, data, file).added;
}

/** With nothing, dream is no longer in the file and the receipt goes. */
export function writeReceipt(settingsFile: string, added: readonly string[] | undefined): void {
	const file = receiptFile(settingsFile);
	if (added) writePrivateFile(file, `${JSON.stringify({version: 1, file: settingsFile, added}, undefined, 2)}\n`);
	for (const each of placesOf(settingsFile)) if (!added || each !== file) fs.rmSync(each, {force: true});
}

export function receiptFile(settingsFile: string, folder = lastingStateFolder()): string {
	return path.join(folder, 'installed', `${digest(settingsFile)}.json`);
}

/** On macOS an earlier release kept its receipts in the second. */
function placesOf(settingsFile: string): string[] {
	return [receiptFile(settingsFile), receiptFile(settingsFile, userFolders().state)];
}
