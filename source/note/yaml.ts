import matter from 'gray-matter';
import {isPlainObject} from '../support/collections.ts';
import {memoizeText} from '../support/memoize.ts';

const refuseCode = (): never => {
	throw new Error('frontmatter is never executed');
};

// gray-matter evaluates `---js` blocks unless both engines are replaced, and caches failures unless given options.
const options = {language: 'yaml', engines: {js: refuseCode, javascript: refuseCode}};

const maxValues = 20_000;

/** Parses a YAML map. Throws the parser's own message, which gives the line. */
export const parseYaml = memoizeText((source: string): Readonly<Record<string, unknown>> => {
	const data: unknown = matter(`---\n${source}\n---\n`, options).data;
	if (!isPlainObject(data)) throw new Error('expected lines of "key: value"');
	if (source.includes('*')) refuseAliasBomb(data);
	return data;
});

/** Every scalar in a parsed value, as text. */
export function flattenScalars(value: unknown): string[] {
	if (value === null || value === undefined || value === '') return [];
	if (value instanceof Date) return [value.toISOString().replace('T00:00:00.000Z', '')];
	return typeof value === 'object' ? Object.values(value).flatMap(flattenScalars) : [String(value)];
}

/** Writes text so that any YAML parser reads the same text back. */
export function yamlString(text: string): string {
	const isPlain = /^\p{L}[\p{L}\p{M}\p{N} _./()'+-]*$/u.test(text) && !text.endsWith(' ');
	if (isPlain && !/^(true|false|yes|no|on|off|null|y|n)$/i.test(text)) return text;
	return JSON.stringify(text).replace(
		/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
		character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
	);
}

export function yamlList(items: readonly string[]): string {
	return `[${items.map(yamlString).join(', ')}]`;
}

/** Aliases are parsed as shared references, which are cheap until something walks them. */
function refuseAliasBomb(data: unknown): void {
	const waiting = [data];
	for (let count = 0; waiting.length > 0; count++) {
		if (count + waiting.length > maxValues) throw new Error('its aliases expand to too many values');
		const value = waiting.pop();
		if (typeof value === 'object' && value !== null) waiting.push(...Object.values(value));
	}
}
