import fs from 'node:fs';
import path from 'node:path';
import {maskSecrets} from '../secrets/secrets.ts';

/** Adds JSON lines, with secrets masked, to a file that only its owner can read. */
export function appendPrivately(file: string, values: readonly unknown[]): void {
	const mask = (_key: string, value: unknown): unknown => (typeof value === 'string' ? maskSecrets(value) : value);
	fs.mkdirSync(path.dirname(file), {recursive: true, mode: 0o700});
	// The break comes first, to close a line that a crash left open.
	fs.appendFileSync(file, values.map(value => `\n${JSON.stringify(value, mask)}`).join(''), {mode: 0o600});
}
