import {headlineOf, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {dateFieldsFor, type FileNamer, writeNote} from '../../kb/new-notes.ts';
import {anyOf} from '../../language/word-lists.ts';
import {findEntry} from '../../note/frontmatter.ts';
import type {Note} from '../../note/note.ts';
import {setFields} from '../../note/set-fields.ts';
import {appendParagraph, applySplices, insertAt, type Splice} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {nameWordsOf, openingOf, tagsFor} from '../shared/describe.ts';
import type {Capture} from './capture.ts';

const userFact = new RegExp(String.raw`^${anyOf('userFacts')}\b`, 'i');
const applicationLabel = new RegExp(String.raw`\*\*${anyOf('applicationLabel')}`, 'i');

/** The note that an item becomes. Its words are kept verbatim. */
export function newNoteFor(
	draft: Draft,
	{words: item, day, subject}: Pick<Capture, 'words' | 'day' | 'subject'>,
	namer: FileNamer,
): Note {
	const {fields} = item;
	const type = fields.type === 'unknown' ? plainType(item) : fields.type;
	const topic = item.titleHeading && headlineOf(item) ? item.title : subject;
	const heading = topic ? `${maskSecrets(topic)}: ` : '';
	const description = fields.description ?? heading + openingOf(item);
	const stem = namer.stemFor(
		type,
		maskSecrets(fields.name ?? fields.title ?? '') || nameWordsOf(item, maskSecrets(description)),
	);
	const path = `${draft.kb.notesFolder}${stem}.md`;
	if (!item.frontmatter) {
		const text = writeNote(draft, {
			stem,
			description,
			type,
			tags: tagsFor(draft, item),
			created: day,
			updated: day,
			body: item.text,
		});
		return item.with({path, origin: path, text});
	}
	const dates = Object.entries(
		dateFieldsFor(draft, {created: fields.created ?? day, updated: fields.updated ?? fields.created ?? day}),
	);
	const missing = {
		...Object.fromEntries(dates.filter(([key]) => !findEntry(item.frontmatter, key.toLowerCase()))),
		...(!fields.name && {name: yamlString(stem)}),
		...(!fields.description && {description: yamlString(description)}),
		...(fields.type === 'unknown' && {type}),
	};
	return item.with({path, origin: path, text: applySplices(item.text, setFields(item.text, missing))});
}

/** Adds an item to the end of a note, above any lines that only point to other notes. */
export function additionTo(note: Note, item: Note): Splice {
	const last = statementsOf(note).findLast(({tokens}) => tokens.some(({isTerm}) => isTerm))?.claim.block;
	const words = item.text.trim();
	if (!last || (last.group.to === note.text.length && !note.text.endsWith('\n')))
		return appendParagraph(note.text, words);
	const marker =
		last.item && !last.isStep && !last.lead && !words.includes('\n') ? note.text.charAt(last.group.from) : undefined;
	return insertAt(last.group.to, marker?.trim() ? `${marker} ${words}\n` : `\n${words}\n`);
}

/** `reference`, which is kept for ever, unless the item plainly says otherwise. */
function plainType(item: Note): string {
	const opening = item.claims.find(({block}) => block.kind !== 'heading')?.text ?? '';
	const labelled = /^\W{0,2}(user|feedback|project|tech)\W{0,2}:/i.exec(opening)?.[1];
	if (labelled) return labelled.toLowerCase();
	if (userFact.test(opening)) return 'user';
	return applicationLabel.test(item.text) ? 'feedback' : 'reference';
}
