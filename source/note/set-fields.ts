import {type Entry, findEntry, readFrontmatter} from './frontmatter.ts';
import {insertAt, replaceRange, type Splice} from './splice.ts';

/** Keys with their values already written as YAML. */
export type YamlFields = Readonly<Record<string, string>>;

/** Claude Code keeps these at the top level and nests the rest. */
const topLevelKeys = new Set(['name', 'description', 'title', 'aliases']);

/** Sets fields where they are. A new one goes beside its like: under `metadata:` if the note nests its fields. */
export function setFields(text: string, fields: YamlFields): Splice[] {
	const frontmatter = readFrontmatter(text);
	if (!frontmatter) return Object.keys(fields).length === 0 ? [] : [insertAt(0, `${writeFrontmatter(fields)}\n`)];

	const lastNested = frontmatter.metadataLine && frontmatter.entries.findLast(({indent}) => indent !== '');
	const replaced: Splice[] = [];
	const nested: Splice[] = [];
	const added: Splice[] = [];
	for (const [key, value] of Object.entries(fields)) {
		const entry = findEntry(frontmatter, key.toLowerCase());
		if (entry) replaced.push(setValue(entry, value));
		else if (lastNested && !topLevelKeys.has(key))
			nested.push(insertAt(lastNested.to, `${lastNested.indent}${key}: ${value}\n`));
		else added.push(insertAt(frontmatter.metadataLine?.from ?? frontmatter.to, `${key}: ${value}\n`));
	}
	return [...replaced, ...nested, ...added];
}

export function setValue(entry: Entry, yaml: string): Splice {
	return replaceRange(entry.valueRange, ` ${yaml}`);
}

export function writeFrontmatter(fields: YamlFields, {nested = false} = {}): string {
	const lines = (isWanted: (key: string) => boolean, indent: string): string =>
		Object.entries(fields)
			.filter(([key]) => isWanted(key))
			.map(([key, value]) => `${indent}${key}: ${value}\n`)
			.join('');
	const body = nested
		? `${lines(key => topLevelKeys.has(key), '')}metadata:\n${lines(key => !topLevelKeys.has(key), '  ')}`
		: lines(() => true, '');
	return `---\n${body}---\n`;
}
