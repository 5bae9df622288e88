import fs from 'node:fs';
import path from 'node:path';
import {type Dispatcher, RetryAgent} from 'undici';
import {sumBy} from '../support/collections.ts';
import {replaceFile} from '../support/files.ts';
import {sha256} from '../support/hash.ts';
import {createDispatcher, discard, get} from '../web/http.ts';
import {hubSettings} from './hub.ts';
import {type ModelFile, model} from './model.ts';
import type {Progress} from './progress.ts';

/** The hub limits the requests of each address, and says how long to wait. */
const retries = {statusCodes: [429, 502, 503, 504], errorCodes: [], maxRetries: 3, throwOnError: false};

/** Fetches files of the model into a folder. None is written until its checksum is right. */
export async function download(files: readonly ModelFile[], folder: string, onProgress?: Progress): Promise<void> {
	const dispatcher = new RetryAgent(createDispatcher({timeout: hubSettings().timeout}), retries);
	const total = sumBy(files, ({size}) => size);
	let done = 0;
	try {
		for (const file of files) {
			const bytes = await fetchFile(file, dispatcher, count => {
				done += count;
				onProgress?.(done, total);
			});
			// The cache may be shared between users, so the umask alone decides who can read it.
			const target = path.join(folder, file.name);
			fs.mkdirSync(path.dirname(target), {recursive: true});
			replaceFile(target, bytes);
		}
	} finally {
		await dispatcher.destroy();
	}
}

async function fetchFile(file: ModelFile, dispatcher: Dispatcher, onBytes: (count: number) => void): Promise<Buffer> {
	const {endpoint, token} = hubSettings();
	if (!URL.canParse(endpoint)) throw new Error('HF_ENDPOINT is not a URL');
	const url = new URL(`${endpoint}/${model.repository}/resolve/${model.revision}/${file.name}`);
	const reply = await get(url, {
		dispatcher,
		headersFor: ({origin}): Record<string, string> =>
			token && origin === url.origin ? {authorization: `Bearer ${token}`} : {},
	});
	if (reply.statusCode !== 200) {
		discard(reply);
		throw new Error(`${url.host} answered ${reply.statusCode} for ${file.name}`);
	}

	const chunks: Buffer[] = [];
	let size = 0;
	for await (const chunk of reply.body) {
		chunks.push(chunk);
		size += chunk.length;
		if (size > file.size) break;
		onBytes(chunk.length);
	}
	const bytes = Buffer.concat(chunks);
	if (sha256(bytes) !== file.sha256) throw new Error(`${file.name} from ${url.host} has the wrong checksum`);
	return bytes;
}
