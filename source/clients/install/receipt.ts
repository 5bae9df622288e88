// What an install added to each settings file, so that `--remove` takes away that and nothing of the user's.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {readIfPresent, writePrivateFile} from '../../support/files.ts';
import {digest} from '../../support/hash.ts';
import {parseFile, validate} from '../../support/schema.ts';
import {userFolders} from '../../support/user-folders.ts';

const receiptSchema = z.object({version: z.literal(1), file: z.string(), added: z.array(z.string())});

export function readReceipt(settingsFile: string): string[] | undefined {
	const file = receiptFile(settingsFile);
	const bytes = readIfPresent(file);
	if (!bytes) return undefined;
	const data: unknown = parseFile(file, () => JSON.parse(String(bytes)));
	return validate(receiptSchema, data, file).added;
}

/** With nothing, dream is no longer in the file and the receipt goes. */
export function writeReceipt(settingsFile: string, added: readonly string[] | undefined): void {
	const file = receiptFile(settingsFile);
	if (added) writePrivateFile(file, `${JSON.stringify({version: 1, file: settingsFile, added}, undefined, 2)}\n`);
	else fs.rmSync(file, {force: true});
}

export function receiptFile(settingsFile: string): string {
	return path.join(userFolders().state, 'installed', `${digest(settingsFile)}.json`);
}
