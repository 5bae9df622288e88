import {type DecodedText, decode, defaultFormat} from '../../note/encoding.ts';
import {readIfPresent} from '../../support/files.ts';
import {parseFile} from '../../support/schema.ts';
import {type Client, type Ownership, type SettingsFile, type Setup, UnknownShapeError} from './client.ts';
import {readReceipt} from './receipt.ts';

/** With no `before` the file is new, and with no `after` it goes. `added` is its next receipt. */
export type SettingsChange = {
	readonly path: string;
	readonly before?: DecodedText;
	readonly after?: DecodedText;
	readonly added?: readonly string[];
	/** Its folder was made for it, and goes with it if nothing else is there. */
	readonly ownsFolder?: boolean;
};

/** A file that dream will not touch. */
export type Refusal = {readonly path: string; readonly reason: string};

const wholeFile = 'the file';

/** Reads the live settings and works out the changes: to put a setup in place, or with none to remove dream. */
export function planInstall(
	client: Client,
	setup: Setup | undefined,
): {changes: SettingsChange[]; refusals: Refusal[]} {
	const changes: SettingsChange[] = [];
	const refusals: Refusal[] = [];
	for (const file of client.files()) {
		try {
			const change = changeOf(file, setup);
			if (change) changes.push(change);
		} catch (error) {
			if (!(error instanceof UnknownShapeError)) throw error;
			refusals.push({path: file.path, reason: error.message});
		}
	}
	return {changes, refusals};
}

/** What a setup comes to in each file, for someone who has to add it by hand. */
export function snippetsOf(client: Client, setup: Setup): {path: string; text: string}[] {
	return client
		.files()
		.flatMap(({path, blank, edit, isDreamsAlone}) =>
			isDreamsAlone ? [] : {path, text: edit(blank, setup, new Set())},
		);
}

function changeOf(
	{path, blank, edit, isDreamsAlone}: SettingsFile,
	setup: Setup | undefined,
): SettingsChange | undefined {
	const before = readSettings(path);
	const receipt = readReceipt(path);
	const added = new Set(before ? receipt : [wholeFile]);
	const start = before?.text.trim() ? before.text : blank;
	const text = edit(start, setup, setup || receipt ? added : ownershipByName);

	if (text === start) return undefined;
	if (text === blank && (isDreamsAlone || (!setup && added.has(wholeFile))))
		return {path, before, ownsFolder: isDreamsAlone};
	return {path, before, after: {text, format: before?.format ?? defaultFormat}, added: setup && [...added]};
}

/** For a removal with no receipt, as on a machine that the settings were copied to. */
const ownershipByName: Ownership = {has: label => label.includes('dream'), add: () => {}, delete: () => {}};

function readSettings(path: string): DecodedText | undefined {
	return parseFile(path, () => {
		const bytes = readIfPresent(path);
		return bytes && decode(bytes);
	});
}
