import {isGenericLabel, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import type {InboxItem} from '../../kb/inbox-items.ts';
import {type Namer, writeNote} from '../../kb/new-notes.ts';
import {blockText} from '../../note/blocks.ts';
import {readDay} from '../../note/dates.ts';
import type {Note} from '../../note/note.ts';
import {setFields} from '../../note/set-fields.ts';
import {appendParagraph, applySplices, insertAt, type Splice} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import type {Day} from '../../support/days.ts';
import {nameWordsOf, openingOf, tagsFor} from '../describe.ts';

const containerHeading = /^\W*(inbox|captures?|captured|scratch|session|misc|todo|remember|today|learn(ed|ings))\b/i;

/** An item as a note of its own, under the headings that say what it is about. */
export function asNote(file: Note, item: InboxItem): Note {
	const telling = item.headings.filter(heading => {
		const words = blockText(file.text, heading);
		return !isGenericLabel(file, heading) && !containerHeading.test(words) && !(readDay(words) && words.length < 30);
	});
	const text = [
		...telling.map(heading => `${'#'.repeat(heading.level)} ${blockText(file.text, heading)}`),
		item.text,
	].join('\n\n');
	return file.with({path: 'note.md', role: 'note', text: `${text.trimEnd()}\n`});
}

/** The note that an item becomes. Its words are kept verbatim. */
export function newNoteFor(draft: Draft, item: Note, namer: Namer, today: Day): Note {
	const {fields} = item;
	const type = fields.type === 'unknown' ? plainType(item) : fields.type;
	const heading = item.titleHeading ? `${maskSecrets(item.title)}: ` : '';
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
			created: today,
			updated: today,
			body: item.text,
		});
		return item.with({path, origin: path, text});
	}
	const missing = {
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
	if (/^(the )?user (is|prefers|likes|dislikes|wants|works|speaks)\b|^i (prefer|like|dislike)\b/i.test(opening))
		return 'user';
	return /\*\*How to apply/i.test(item.text) ? 'feedback' : 'reference';
}
