import {createHash} from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
	return createHash('sha256').update(content).digest('hex');
}

/** A short, stable name for a list of strings. */
export function digest(...parts: readonly string[]): string {
	return sha256(parts.join('\0')).slice(0, 16);
}
