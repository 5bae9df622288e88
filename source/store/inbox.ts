import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type {Kb} from '../kb/kb.ts';
import type {LayoutName} from '../kb/layouts.ts';
import {assertUndamaged} from '../kb/own-files.ts';
import {inboxFolders} from '../kb/roles.ts';
import {configPath} from '../kb/settings.ts';
import {yamlList, yamlString} from '../note/yaml.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique, uniqueBy} from '../support/collections.ts';
import {readIfPresent} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import {parseFile, validate} from '../support/schema.ts';
import {oneLine} from '../support/text.ts';
import {changeText} from './bookkeeping.ts';
import {nextRunId} from './history.ts';
import {actionOf, type Write} from './run-record.ts';
import {transact} from './transaction.ts';
import {type Notify, withWriteLock} from './writer.ts';

export type InboxItem = {
	readonly text: string;
	/** Who brought it, for the `source` field. */
	readonly source: string;
	readonly type?: string;
	readonly description?: string;
	readonly tags?: readonly string[];
	/** Names one occasion on which it was said. An item is taken once for each key, even after the inbox is emptied. */
	readonly key?: string;
};

/** `layout` is settled for a KB that has no settings of its own yet. */
type InboxOptions = {readonly notify: Notify; readonly layout?: LayoutName};

const capturedPath = '.dream/captured.json';

const capturedSchema = z.object({version: z.literal(1), keys: z.array(z.string())});

/** Writes each item as a file of its own, with secrets masked, and gives the paths that are new. */
export async function addToInbox(kb: Kb, items: readonly InboxItem[], options: InboxOptions): Promise<string[]> {
	const {root} = kb;
	if (withoutCaptured(root, items).length === 0) return [];
	assertUndamaged(kb);
	const folder = inboxFolders[kb.surroundings.hasInbox || kb.layout.isManaged ? 0 : 1];

	return withWriteLock(root, options.notify, () => {
		const fresh = withoutCaptured(root, items);
		const added = uniqueBy(fresh.map(fileTextOf), String).flatMap(text => {
			const name = `${folder}remember-${digest(text)}.md`;
			return fs.existsSync(path.join(root, name)) ? [] : changeText(root, name, () => text);
		});
		const settled = options.layout ? changeText(root, configPath, text => text ?? `layout: ${options.layout}\n`) : [];
		commit(root, [...added, ...noteKeys(root, fresh), ...settled]);
		return added.map(write => write.path);
	});
}

/** Bare words let the inbox stage write a note like its neighbours. Frontmatter holds together what it would split. */
function fileTextOf({text, source, type, description, tags = []}: InboxItem): string {
	const clean = (value: string): string => oneLine(maskSecrets(value));
	const fields = [
		description && `description: ${yamlString(clean(description))}`,
		type && `type: ${yamlString(clean(type))}`,
		tags.length > 0 && `tags: ${yamlList(tags.map(clean))}`,
	].filter(Boolean);
	const body = maskSecrets(text.replaceAll('\0', '')).trim();
	if (fields.length === 0 && /^[\p{L}\p{N}].*$/u.test(body)) return `${body}\n`;
	return ['---', ...fields, `source: ${yamlString(source)}`, '---', '', body, ''].join('\n');
}

function withoutCaptured(root: string, items: readonly InboxItem[]): InboxItem[] {
	const seen = new Set(keysIn(readIfPresent(path.join(root, capturedPath))?.toString()));
	return items.filter(({key}) => key === undefined || !seen.has(key));
}

function keysIn(text: string | undefined): string[] {
	if (text === undefined) return [];
	const data: unknown = parseFile(capturedPath, () => JSON.parse(text));
	return validate(capturedSchema, data, capturedPath).keys;
}

function noteKeys(root: string, items: readonly InboxItem[]): Write[] {
	const keys = items.flatMap(({key}) => key ?? []);
	if (keys.length === 0) return [];
	return changeText(
		root,
		capturedPath,
		text => `${JSON.stringify({version: 1, keys: unique([...keysIn(text), ...keys]).sort()}, undefined, 2)}\n`,
	);
}

/** It is not a run: `dream undo` should take back the owner's last pass, not the agent's last remark. */
function commit(root: string, writes: readonly Write[]): void {
	if (writes.length === 0) return;
	const files = writes.map(write => ({path: write.path, action: actionOf(write)}));
	const time = new Date().toISOString();
	transact(
		root,
		{header: {version: 1, id: nextRunId(root), time, command: 'auto', proposals: [], files, remembered: []}, writes},
		{isRecorded: false},
	);
}
