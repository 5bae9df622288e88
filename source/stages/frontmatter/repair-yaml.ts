import {readList} from '../../note/fields.ts';
import type {Entry} from '../../note/frontmatter.ts';
import type {Note} from '../../note/note.ts';
import {setValue} from '../../note/set-fields.ts';
import type {Splice} from '../../note/splice.ts';
import {yamlList, yamlString} from '../../note/yaml.ts';

/** The entries that YAML parsers reject or cut short. */
export function faultyEntries(note: Note): Entry[] {
	return note.frontmatter?.entries.filter(({fault, indent}) => fault || indent.includes('\t')) ?? [];
}

/** Makes an entry say to any parser what it says to a person, or gives nothing if that is not plain. */
export function repairEntry(note: Note, entry: Entry): Splice[] | undefined {
	const indentation = entry.indent.includes('\t')
		? [{from: entry.from, to: entry.from + entry.indent.length, text: '  '}]
		: [];
	if (!entry.fault) return indentation;
	const raw = note.text.slice(entry.valueRange.from, entry.valueRange.to);
	if (typeof entry.value !== 'string' || /\n\t/.test(raw) || /^[ \t\r]*\n|^\s*[|>]\S*\s*\n/.test(raw)) return undefined;
	return [...indentation, setValue(entry, repairedValue(entry.key, entry.value, raw.trim()))];
}

function repairedValue(key: string, value: string, typed: string): string {
	if (key === 'tags') return yamlList(readList(value, /[,;，、]|\s(?=#)/).map(tag => tag.replace(/^#/, '')));
	if (/^[\w.-]+$/.test(typed)) return typed;
	if (typed.startsWith('[') && ['sources', 'aliases', 'applies_to'].includes(key))
		return yamlList(readList(value).map(item => item.replace(/^["']|["']$/g, '')));
	if (!typed.includes('\n') || /^["']/.test(typed)) return yamlString(value);
	// Line breaks fold to spaces inside quotes too, so each line can stay where it is.
	return `"${typed.replace(/["\\]/g, '\\$&')}"`;
}
