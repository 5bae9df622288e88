import path from 'node:path';
import type {Dispatcher} from 'undici';
import {sumBy} from '../support/collections.ts';
import {writePrivateFile} from '../support/files.ts';
import {sha256} from '../support/hash.ts';
import {createDispatcher, discard, get} from '../web/http.ts';
import {type ModelFile, model} from './model.ts';
import type {Progress} from './progress.ts';

const defaultTimeoutSeconds = 30;

/** Fetches files of the model into a folder. None is written until its checksum is right. */
export async function download(files: readonly ModelFile[], folder: string, onProgress?: Progress): Promise<void> {
	const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
	const dispatcher = createDispatcher({timeout: Math.ceil(1000 * (seconds > 0 ? seconds : defaultTimeoutSeconds))});
	const total = sumBy(files, ({size}) => size);
	let done = 0;
	try {
		for (const file of files) {
			const bytes = await fetchFile(file, dispatcher, count => {
				done += count;
				onProgress?.(done, total);
			});
			writePrivateFile(path.join(folder, file.name), bytes);
		}
	} finally {
		await dispatcher.destroy();
	}
}

async function fetchFile(file: ModelFile, dispatcher: Dispatcher, onBytes: (count: number) => void): Promise<Buffer> {
	const {HF_ENDPOINT, HF_TOKEN} = process.env;
	const hub = (HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
	if (!URL.canParse(hub)) throw new Error('HF_ENDPOINT is not a URL');
	const url = new URL(`${hub}/${model.repository}/resolve/${model.revision}/${file.name}`);
	const reply = await get(url, {
		dispatcher,
		headersFor: ({origin}): Record<string, string> =>
			HF_TOKEN && origin === url.origin ? {authorization: `Bearer ${HF_TOKEN}`} : {},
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
