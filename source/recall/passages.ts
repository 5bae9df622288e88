import path from 'node:path';
import type {Kb} from '../kb/kb.ts';
import {readNoteFile} from '../kb/read-file.ts';
import {isSourceDocument} from '../kb/roles.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {isInside, realPath} from '../support/files.ts';
import {byRecency} from './entries.ts';
import {searchByWords} from './search.ts';

/** A piece of a `raw/` document. `line` is where it starts. */
export type Passage = {
	readonly source: string;
	readonly title: string;
	readonly line: number;
	readonly content: string;
};

const textFile = /(\.(md|markdown|mdx|txt|rst|adoc|org|html?|json|ya?ml|toml|csv|tsv)|\/[^./]+)$/i;
const passageLength = 1000;
const maxPassages = 5;

/** The passages that best match a query, or with none the opening of each of the newest documents. */
export function findPassages(kb: Kb, query: string | undefined): Passage[] {
	const documents = [...kb.otherPaths]
		.filter(name => isSourceDocument(name) && textFile.test(name))
		.flatMap(name => readDocument(kb.root, name) ?? []);
	if (query === undefined) {
		const newest = documents.sort(byRecency).slice(0, maxPassages);
		return newest.flatMap(document => passagesOf(document).slice(0, 1));
	}
	const byNote = new Map(
		documents.flatMap(document =>
			passagesOf(document).map(passage => [document.with({text: passage.content}), passage]),
		),
	);
	return searchByWords([...byNote.keys()], query)
		.slice(0, maxPassages)
		.flatMap(({note}) => byNote.get(note) ?? []);
}

/** A document that is binary, too large or linked from outside the KB has no passages. */
function readDocument(root: string, name: string): Note | undefined {
	try {
		if (!isInside(root, realPath(path.join(root, name)))) return undefined;
		const document = readNoteFile(root, {path: name, isOutside: false}, 'document');
		// Masked whole, since a secret may reach across two passages.
		return document.with({text: maskSecrets(document.text)});
	} catch {
		return undefined;
	}
}

/** A passage is a section, or as many of its blocks as fit. */
function passagesOf(document: Note): Passage[] {
	const ranges: {from: number; to: number; hasText: boolean}[] = [];
	for (const {kind, from, to} of document.blocks) {
		const last = ranges.at(-1);
		const hasText = kind !== 'heading';
		if (last && (!last.hasText || (hasText && to - last.from <= passageLength))) Object.assign(last, {to, hasText});
		else ranges.push({from, to, hasText});
	}
	const {path: source, title, text} = document;
	// Plain text with no blank lines is one block, however long.
	const piece = new RegExp(
		String.raw`\S[\s\S]{0,${2 * passageLength}}(?:(?<=\n)|$)|\S[\s\S]{0,${passageLength}}\S{0,80}`,
		'gu',
	);
	return ranges.flatMap(({from, to}) =>
		[...text.slice(from, to).matchAll(piece)].map(match => ({
			source,
			title,
			line: document.lineAt(from + match.index),
			content: match[0].trimEnd(),
		})),
	);
}
