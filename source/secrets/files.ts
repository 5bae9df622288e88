// The secrets of many files together: a value that one of them labels is a secret in all.
import {once} from 'node:events';
import {Worker} from 'node:worker_threads';
import {groupBy, sumBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {lacksResult, remember} from '../support/result-cache.ts';
import {SecretValues} from './copies.ts';
import {textOf} from './match.ts';
import {alwaysMask, beforeNextMask, findSecrets, holdsKnownSecret, joinOverlaps, type Secret} from './secrets.ts';

type File = {readonly text: string};

const resultName = 'secrets';

/** Less text is searched in the time that a thread takes to start. */
const minCharactersForWorker = 400_000;

const secretsOf = memoize((file: File) => remember(resultName, [file], '', () => findSecrets(file.text)));

/** The files of a pass that are not searched until something is masked, by when another thread may have done it. */
const waitingFiles: File[] = [];

/** Has another thread search these files and the waiting ones, as far as the cache lacks them, and fills the cache. */
export async function findSecretsAhead(files: Iterable<File>): Promise<void> {
	const unread = [...files, ...waitingFiles].filter(file => lacksResult(resultName, file));
	const filesByText = groupBy(unread, ({text}) => text);
	const texts = [...filesByText.keys()];
	if (sumBy(texts, ({length}) => length) < minCharactersForWorker) return;
	try {
		const worker = new Worker(new URL('secrets-worker.js', import.meta.url), {workerData: texts});
		const [found]: Secret[][][] = await once(worker, 'message');
		for (const [place, copies] of [...filesByText.values()].entries())
			for (const file of copies) remember(resultName, [file], '', () => found?.[place]);
	} catch {
		// Each file is then searched when it is first asked about.
	}
}

/** Whether a file has a secret of its own, or a copy of one that `maskCopiesFrom` has read. */
export const holdsSecret = memoize((file: File) => secretsOf(file).length > 0 || holdsKnownSecret(file.text));

/** From now on `maskSecrets` masks every copy of the secrets in these files, with or without its label. */
export function maskCopiesFrom(files: Iterable<File>): void {
	for (const file of files) {
		if (lacksResult(resultName, file)) waitingFiles.push(file);
		else maskOwnSecrets(file);
	}
	beforeNextMask(maskWaitingFiles);
}

function maskWaitingFiles(): void {
	for (const file of waitingFiles.splice(0)) maskOwnSecrets(file);
}

function maskOwnSecrets(file: File): void {
	for (const secret of secretsOf(file)) alwaysMask(textOf(file.text, secret), secret.kind);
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
