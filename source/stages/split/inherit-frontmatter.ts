import type {Draft} from '../../kb/draft.ts';
import {findEntry} from '../../note/frontmatter.ts';
import type {Note} from '../../note/note.ts';
import {setFields} from '../../note/set-fields.ts';
import {applySplices, replaceRange} from '../../note/splice.ts';
import {yamlList} from '../../note/yaml.ts';

/** The original's frontmatter, so that every part inherits its dates, sources, authority and unknown keys. */
export function inheritFrontmatter(
	draft: Draft,
	note: Note,
	own: Record<string, string>,
	aliases: readonly string[],
): string {
	const titles = ['title', 'aliases']
		.flatMap(key => findEntry(note.frontmatter, key) ?? [])
		.map(entry => replaceRange(entry, ''));
	const head = applySplices(`${note.text.slice(0, note.bodyFrom).trimEnd()}\n`, titles);
	const hasDate = note.fields.updated !== undefined || note.fields.created !== undefined;
	const date = hasDate ? {} : {[draft.kb.layout.isManaged ? 'updated' : 'modified']: note.lastChanged};
	return applySplices(
		head,
		setFields(head, {...own, ...date, ...(aliases.length > 0 && {aliases: yamlList(aliases)})}),
	);
}
