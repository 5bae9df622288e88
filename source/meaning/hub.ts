// The environment of Hugging Face's hub, read as its own tools read it.
import path from 'node:path';
import {expandHome} from '../support/user-folders.ts';

export const hubVariables = [
	'HF_HOME',
	'HF_HUB_CACHE',
	'HUGGINGFACE_HUB_CACHE',
	'HF_ENDPOINT',
	'HF_TOKEN',
	'HF_HUB_DISABLE_IMPLICIT_TOKEN',
	'HF_HUB_OFFLINE',
	'TRANSFORMERS_OFFLINE',
	'HF_HUB_DOWNLOAD_TIMEOUT',
	'HF_HUB_DISABLE_PROGRESS_BARS',
] as const;

type HubSettings = {
	readonly cache: string;
	readonly endpoint: string;
	readonly token?: string;
	readonly isOffline: boolean;
	/** The longest silence, in milliseconds. */
	readonly timeout: number;
	readonly showsProgress: boolean;
};

const defaultTimeoutSeconds = 30;

export function hubSettings(): HubSettings {
	const home = read('HF_HOME') || path.join(process.env.XDG_CACHE_HOME || '~/.cache', 'huggingface');
	const seconds = Number(read('HF_HUB_DOWNLOAD_TIMEOUT'));
	return {
		cache: path.resolve(expandHome(read('HF_HUB_CACHE') || read('HUGGINGFACE_HUB_CACHE') || path.join(home, 'hub'))),
		endpoint: (read('HF_ENDPOINT') || 'https://huggingface.co').replace(/\/+$/, ''),
		token: isOn(read('HF_HUB_DISABLE_IMPLICIT_TOKEN')) ? undefined : read('HF_TOKEN'),
		isOffline: isOn(read('HF_HUB_OFFLINE') || read('TRANSFORMERS_OFFLINE')),
		timeout: Math.ceil(1000 * (seconds > 0 ? seconds : defaultTimeoutSeconds)),
		showsProgress: !isOn(read('HF_HUB_DISABLE_PROGRESS_BARS')),
	};
}

function read(variable: (typeof hubVariables)[number]): string | undefined {
	return process.env[variable];
}

function isOn(value = ''): boolean {
	return /^(1|on|yes|true)$/i.test(value);
}
