// The memory in the pieces that an audit's calls are made of.

import type {Draft} from '../../kb/draft.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {instructionFilesOf} from '../../kb/instructions.ts';
import type {Note} from '../../note/note.ts';
import type {Range} from '../../note/splice.ts';
import type {Material} from '../../pass/question.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {groupBy, sumBy, unique} from '../../support/collections.ts';
import {dayOf} from '../../support/days.ts';
import {estimateTokens} from '../../support/text.ts';
import {proseOf} from '../listings.ts';

type Excerpt = Range & {readonly file: Note};

/** A note with its lines in the indexes, or all else that an index says. */
export type Part = {
	readonly file: Note;
	readonly excerpts: readonly Excerpt[];
	readonly tokens: number;
	readonly isReadOnly?: boolean;
	readonly holdsEntries?: boolean;
	/** What the repository refutes of these excerpts. */
	readonly refuted?: readonly string[];
};

/** What a file's name and date add to a call, beside the name's own length. */
const tokensPerFile = 12;

/** Indexes first, and instruction files last. What is longer than `maxTokens` comes as several parts. */
export function partsOf(draft: Draft, maxTokens: number): Part[] {
	const listings = groupBy(
		draft.indexes.flatMap(file => indexEntries(file).map(({from, to, link}) => ({file, from, to, link}))),
		({file, link}) => draft.resolver.noteAt(link, file.path) ?? file,
	);
	return [...draft.texts, ...instructionFilesOf(draft)].flatMap(file => {
		const own = file.role === 'index' ? proseOf(file) : [{from: 0, to: file.text.length}];
		const parts = cutToFit(file, [...own.map(range => ({...range, file})), ...(listings.get(file) ?? [])], maxTokens);
		const isReadOnly = file.role === 'instruction' && !draft.instructions.includes(file);
		return parts.map(part => ({...part, isReadOnly, holdsEntries: draft.entryFileOf(file.path) !== undefined}));
	});
}

/** Files as they are on disk, so that a quote from them can be found. */
export function materialOf(parts: readonly Part[]): Material {
	const excerpts = [
		...groupBy(
			parts.flatMap(({excerpts}) => excerpts),
			({file}) => file,
		),
	];
	const notes = unique(parts.map(({file}) => file)).filter(({role}) => role === 'note');
	const readOnly = unique(parts.flatMap(({file, isReadOnly}) => (isReadOnly ? file : [])));
	// A fresh clone gives every file the same day, which says nothing.
	const hasHistory = unique(notes.map(({mtime}) => dayOf(mtime))).length > 1;
	const entryFiles = unique(parts.flatMap(({file, holdsEntries}) => (holdsEntries ? file.origin : [])));
	const refuted = unique(parts.flatMap(part => part.refuted ?? []));
	return {
		documents: Object.fromEntries(
			excerpts
				.sort(([a], [b]) => Number(b.role === 'index') - Number(a.role === 'index'))
				.map(([file, own]) => [file.origin, joinExcerpts(file, own)]),
		),
		fields: {
			...(hasHistory && {lastModified: notes.map(({origin, mtime}) => `${dayOf(mtime)} ${origin}`)}),
			...(readOnly.length > 0 && {instructionFiles: readOnly.map(({origin}) => origin)}),
			...(entryFiles.length > 0 && {entryFiles}),
			...(refuted.length > 0 && {refutedByRepository: refuted}),
		},
	};
}

function joinExcerpts({text}: Note, excerpts: readonly Excerpt[]): string {
	const inOrder = excerpts.toSorted((a, b) => a.from - b.from);
	const shown = inOrder.map(({from, to}) => text.slice(from, to)).join('');
	// A piece of a secret may not look like one, so a file that has one is masked whole before it is cut.
	const masked = maskSecrets(text);
	return masked === text || shown === text
		? shown
		: shown.replace(/.+/g, line => (masked.includes(line) ? line : '[REDACTED]'));
}

function cutToFit(file: Note, excerpts: readonly Excerpt[], maxTokens: number): Part[] {
	const overhead = tokensPerFile + 2 * estimateTokens(file.origin);
	const room = maxTokens - overhead;
	const groups: Excerpt[][] = [];
	let left = 0;
	for (const piece of excerpts.flatMap(excerpt => halveToFit(excerpt, room))) {
		const tokens = tokensOf(piece);
		if (tokens > left || groups.length === 0) {
			groups.push([]);
			left = room;
		}
		groups.at(-1)?.push(piece);
		left -= tokens;
	}
	return groups.map(own => ({file, excerpts: own, tokens: overhead + sumBy(own, tokensOf)}));
}

function halveToFit(excerpt: Excerpt, room: number): Excerpt[] {
	const {file, from, to} = excerpt;
	if (tokensOf(excerpt) <= room) return [excerpt];
	const middle = Math.floor((from + to) / 2);
	const lineStart = file.text.lastIndexOf('\n', middle) + 1;
	const cut = lineStart > from ? lineStart : middle;
	return [...halveToFit({file, from, to: cut}, room), ...halveToFit({file, from: cut, to}, room)];
}

/** As it is sent: in JSON, with its escapes. */
function tokensOf({file, from, to}: Excerpt): number {
	return estimateTokens(JSON.stringify(file.text.slice(from, to)));
}
