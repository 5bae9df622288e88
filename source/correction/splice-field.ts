import type {Entry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {setValue} from '../note/set-fields.ts';
import {type Range, replaceRange, type Splice, spliceRange} from '../note/splice.ts';
import {flattenScalars, parseYaml, yamlString} from '../note/yaml.ts';
import {oneLine} from '../support/text.ts';

/** The words of a field's value, without its quotation marks or the header of its block. */
export function wordsOfField({text}: Note, {valueRange: {from, to}}: Entry): Range {
	const raw = text.slice(from, to);
	const [lead = '', mark] = /^\s*(?:[|>][+\d-]*[ \t]*\r?\n\s*|(["'])(?=[\s\S]*\1\s*$))?/.exec(raw) ?? [];
	return {from: from + lead.length, to: from + Math.max(lead.length, raw.trimEnd().length - (mark ? 1 : 0))};
}

/** Writes some splices of a field's words so that it stays one YAML value, and keeps its style where that allows. */
export function spliceField(note: Note, entry: Entry, splices: readonly Splice[]): Splice[] {
	const words = wordsOfField(note, entry);
	const inline = splices.map(splice => ({...splice, text: splice.text.replace(/\s*\n\s*/g, ' ')}));
	const value = oneLine(spliceRange(note.text, words, inline));
	if (value === '') return [replaceRange(entry, '')];

	const lead = note.text.slice(entry.valueRange.from, words.from).trim();
	if (lead === '"' || lead === "'") return inline.map(splice => ({...splice, text: escapeFor(lead, splice.text)}));
	const staysPlain = lead !== '' || typeof entry.value !== 'string' || readsBackAs(value);
	return staysPlain ? inline : [setValue(entry, yamlString(value))];
}

/** What is escaped already was copied from the value, and stays so. */
function escapeFor(mark: string, text: string): string {
	if (mark === "'") return text.replace(/''?/g, "''");
	return text.replace(/\\["\\]|["\\]/g, found => (found.length === 2 ? found : `\\${found}`));
}

function readsBackAs(value: string): boolean {
	try {
		return flattenScalars(parseYaml(`key: ${value}`)).join('\n') === value && !/^[[{-]/.test(value);
	} catch {
		return false;
	}
}
