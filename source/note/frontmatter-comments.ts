import type {Note} from './note.ts';
import {flattenScalars} from './yaml.ts';

/** The `# comments` of a note's frontmatter, on lines of their own or after a value. */
export function commentsIn({text, frontmatter}: Note): string[] {
	const source = frontmatter ? text.slice(frontmatter.from, frontmatter.to) : '';
	if (!source.includes('#')) return [];
	const values = frontmatter?.entries.flatMap(({value}) => flattenScalars(value)).join('\n') ?? '';
	return [...source.matchAll(/^#.*|(?<=\s)# .*/gm)]
		.map(([comment]) => comment.trim())
		.filter(comment => !values.includes(/^#[^"'\\]*/.exec(comment)?.[0] ?? comment));
}
