import path from 'node:path';
import {readIfPresent} from '../support/files.ts';
import {sha256} from '../support/hash.ts';
import {hubSettings} from './hub.ts';

export type ModelFile = {readonly name: string; readonly size: number; readonly sha256: string};

/** The one model. Thresholds are tuned on these very bytes, and the checksums keep any others from being run. */
export const model = {
	repository: 'Xenova/all-MiniLM-L6-v2',
	revision: '751bff37182d3f1213fa05d7196b954e230abad9',
	dimensions: 384,
	/** It was trained on texts of at most this many word pieces. */
	maxTokens: 256,
	files: {
		tokenizer: {
			name: 'tokenizer.json',
			size: 711_661,
			sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
		},
		tokenizerConfig: {
			name: 'tokenizer_config.json',
			size: 366,
			sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
		},
		weights: {
			name: 'onnx/model_quantized.onnx',
			size: 22_972_370,
			sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
		},
	},
} as const;

/** The model's place in the cache that Hugging Face's own tools use, so that one download serves them all. */
export function hubFolder(): string {
	const name = `models--${model.repository.replace('/', '--')}`;
	return path.join(hubSettings().cache, name, 'snapshots', model.revision);
}

/** The files that a folder lacks, or holds with other bytes. */
export function lackingFiles(folder: string): ModelFile[] {
	return Object.values(model.files).filter(
		file => sha256(readIfPresent(path.join(folder, file.name)) ?? '') !== file.sha256,
	);
}
