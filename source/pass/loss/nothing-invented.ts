import type {Note} from '../../note/note.ts';
import {flattenScalars} from '../../note/yaml.ts';
import {lazy} from '../../support/memoize.ts';
import {matchesOf, oneLine} from '../../support/text.ts';
import {sentencesOf} from './claims-kept.ts';
import type {Transition, Violation} from './transition.ts';

/** Fields that hold slugs and dream's own marks. */
const ownFields = /^(name|type|tags|source|pinned)$/;

/** Dates, the names of notes and redaction marks are dream's to write. */
const ownText = /\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?|\[\[[^\]|\n]{0,300}|\]\([^)\n]{0,500}\.md/g;
const ownTextOrMark = new RegExp(String.raw`${ownText.source}|[^\s\x60]{0,200}REDACTED[^\s\x60]{0,200}`, 'g');

/** Stands for such text. Each side of it in a code span is a literal of its own. */
const gap = '\f';

/** With more literals, a set of the input's words is quicker than a search for each. */
const maxSearches = 50;

const wordOrCode = /`[^`\n]{1,500}`|[\p{LC}\p{M}\p{N}]+(?:[./:@_]{1,3}[\p{LC}\p{M}\p{N}]+)*/gu;

/** Every literal in new text comes from the inputs: a code span, a word with a digit, a path, or a capitalised word that opens nothing. */
export function checkLiterals({before, after, sources}: Transition): Violation[] {
	const bodies = new Set(before.map(({body}) => body));
	const rewritten = after.filter(({body}) => !bodies.has(body));
	const oldSentences = rewritten.length > 0 ? before.flatMap(sentencesOf).map(({text}) => text) : [];
	const old = new Set([...before.flatMap(valuesOf), ...oldSentences]);
	const literals = [
		...rewritten.flatMap(note => sentencesOf(note).map(({text}) => ({note, text}))),
		...after.flatMap(note => valuesOf(note).map(text => ({note, text}))),
	].flatMap(({note, text}) =>
		old.has(text)
			? []
			: literalsIn(text).map((literal): Violation => ({kind: 'invented', note: note.origin, text: literal})),
	);
	if (literals.length === 0) return [];

	const paths = [...before, ...after].map(({path}) => path);
	const input = fold([...before.map(({text}) => text), ...sources, ...paths].join('\n'));
	const words = lazy(() => new Set([wordOrCode, /\d+(?:\.\d+)*/g].flatMap(pattern => input.match(pattern) ?? [])));
	// A number is inside too many others for a plain search to mean anything.
	const isKnown = (literal: string): boolean =>
		/^\d+$/.test(literal)
			? words().has(literal)
			: (literals.length > maxSearches && words().has(literal)) || input.includes(literal);
	return literals.filter(({text}) => !isKnown(fold(text.replaceAll('`', ''))));
}

function literalsIn(text: string): string[] {
	const unmarked = text.replace(text.includes('REDACTED') ? ownTextOrMark : ownText, gap);
	const prose = unmarked.includes('…') ? unmarked.replace(/\S{0,200}…/g, gap) : unmarked;
	const opensSentence = (index: number): boolean =>
		/(?:^|[.!?:|—[(])[\s*_"'>-]*$/.test(prose.slice(Math.max(0, index - 8), index));
	return matchesOf(wordOrCode, prose)
		.filter(({0: word, index}) => /[`\d./_]|.\p{Lu}/u.test(word) || (/^\p{Lu}/u.test(word) && !opensSentence(index)))
		.flatMap(([word]) => word.split(gap));
}

function valuesOf(note: Note): string[] {
	return note.frontmatter?.entries.flatMap(({key, value}) => (ownFields.test(key) ? [] : flattenScalars(value))) ?? [];
}

function fold(text: string): string {
	return oneLine(text.normalize('NFKC')).replaceAll('\\', '').toLowerCase();
}
