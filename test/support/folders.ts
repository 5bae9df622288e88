import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {addDays, dayOf} from '../../source/support/days.ts';

export const today = dayOf(Date.now());

export const daysAgo = days => addDays(today, -days);

export const scratchFolder = () => fs.mkdtempSync(path.join(os.tmpdir(), 'kb-'));

/** Writes a map of path to text or bytes, and gives the folder. */
export function writeFolder(files, folder = scratchFolder()) {
	for (const [name, content] of Object.entries(files)) {
		fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
		fs.writeFileSync(path.join(folder, name), content);
	}
	return folder;
}

/** The same map back, without dream's own folder. `latin1` keeps every byte. */
export function readFolder(folder, encoding = 'utf8') {
	const names = fs.readdirSync(folder, {recursive: true}).filter(name => !/^\.(dream|git)(\/|$)/.test(name));
	const files = names.sort().filter(name => fs.statSync(path.join(folder, name)).isFile());
	return Object.fromEntries(files.map(name => [name, fs.readFileSync(path.join(folder, name), encoding)]));
}

/** A note in the dream layout, whose type is the start of its name. `fields` adds, replaces or with `undefined` drops lines. */
export function dreamNote(name, body, fields = {}) {
	const updated = fields.updated ?? daysAgo(10);
	const description = JSON.stringify(name.split('-').slice(1).join(' '));
	const all = {name, description, type: name.split('-')[0], tags: '[notes]', created: updated, updated, ...fields};
	const lines = Object.entries(all).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}\n`));
	return {[`memory/${name}.md`]: `---\n${lines.join('')}---\n\n${body}\n`};
}

/** A note as Claude Code writes it. `fields` go under `metadata:`. */
export function claudeNote(name, body, {description = name.replaceAll(/[-_]/g, ' '), ...fields} = {}) {
	const nested = Object.entries({type: 'project', ...fields}).map(([key, value]) => `  ${key}: ${value}\n`);
	return {
		[`${name}.md`]: `---\nname: ${name}\ndescription: ${description}\nmetadata:\n${nested.join('')}---\n\n${body}\n`,
	};
}
