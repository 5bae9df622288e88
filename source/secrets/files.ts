// The secrets of many files together: a value that one of them labels is a secret in all.
import {memoize} from '../support/memoize.ts';
import {cached} from '../support/result-cache.ts';
import {SecretValues} from './copies.ts';
import {textOf} from './match.ts';
import {alwaysMask, findSecrets, holdsKnownSecret, joinOverlaps, type Secret} from './secrets.ts';

type File = {readonly text: string};

const secretsOf = cached('secrets', ({text}: File) => findSecrets(text));

/** Whether a file has a secret of its own, or a copy of one that `maskCopiesFrom` has read. */
export const holdsSecret = memoize((file: File) => secretsOf(file).length > 0 || holdsKnownSecret(file.text));

/** From now on `maskSecrets` masks every copy of the secrets in these files, with or without its label. */
export function maskCopiesFrom(files: Iterable<File>): void {
	for (const file of files) for (const secret of secretsOf(file)) alwaysMask(textOf(file.text, secret), secret.kind);
}

/** Gives a function that finds a file's own secrets, and the copies in it of those in `files`. */
export function createSecretFinder(files: Iterable<File>): (file: File) => Secret[] {
	const values = new SecretValues();
	const certain = new Set<string>();
	for (const file of files) {
		for (const secret of secretsOf(file)) {
			const value = textOf(file.text, secret);
			values.add(value, secret.kind);
			if (secret.isCertain) certain.add(value);
		}
	}
	return file => {
		const copies = values
			.findCopies(file.text)
			.map(copy => ({...copy, isCertain: certain.has(textOf(file.text, copy))}));
		return copies.length === 0 ? secretsOf(file) : joinOverlaps([...secretsOf(file), ...copies]);
	};
}
