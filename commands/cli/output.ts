// How commands print: secrets are masked, and control characters are shown as symbols.
import {chalkStderr} from 'chalk';
import {maskSecrets} from '../../source/secrets/secrets.ts';
import {printable} from '../../source/support/text.ts';
import {eraseProgressBar} from './progress-bar.ts';

/** Colours text that has already been made safe. */
type Paint = (text: string) => string;

/** A result, on stdout. */
export function print(text: string, paint: Paint = String): void {
	process.stdout.write(`${paint(safe(text))}\n`);
}

/** Progress or a hint, on stderr. */
export function tell(text: string): void {
	eraseProgressBar();
	process.stderr.write(`${safe(text)}\n`);
}

export function warn(text: string): void {
	eraseProgressBar();
	process.stderr.write(`${chalkStderr.yellow(safe(text))}\n`);
}

export function printJson(value: unknown): void {
	const json = JSON.stringify(
		value,
		(_key, inner: unknown) => (typeof inner === 'string' ? maskSecrets(inner) : inner),
		2,
	);
	process.stdout.write(
		`${json.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`,
	);
}

export function safe(text: string): string {
	return printable(maskSecrets(text).replaceAll('\r\n', '\n'));
}
