// What a note says about the code, in a form that git can test.

import {anyOf} from '../language/word-lists.ts';
import type {Block} from '../note/blocks.ts';
import {findEntry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {withRetiredTextBlanked} from '../note/retired.ts';
import type {Range} from '../note/splice.ts';
import {scriptKey} from './scripts.ts';
import {isAboutSettledWork, isToldAsHistory} from './told-as-history.ts';

/** `text` is the reference as it is written. The range is what a correction would replace. */
type Written = Range & {readonly text: string};

export type PathReference = Written & {readonly kind: 'path'; readonly path: string};

export type LineReference = Written & {
	readonly kind: 'line';
	readonly path: string;
	/** Every number, of a range or a list. */
	readonly lines: readonly number[];
};

/** A symbol's key is its name, and a script's has its runner too. */
export type SymbolReference = Written & {readonly kind: 'symbol'; readonly key: string};

export type WorkReference = Written & {
	readonly kind: 'work';
	readonly number: number;
	readonly isIssue: boolean;
	readonly hasVerb: boolean;
};

export type Reference = PathReference | LineReference | SymbolReference | WorkReference;

type Passage = Range & {readonly block?: Block};

const codeSpan = /(?<!`)`([^`]{1,300})`(?!`)/g;
const pathWord = /(?<![^\s("'=])(?:\.\/)?([\p{L}\p{N}_@.][\p{L}\p{N}_@.+/[\]-]*)(?=$|[\s:#,)"'])/gu;
const fileAndLines =
	/(?<![\w@./:-])(?:\.\/)?([\w@./-]{1,200}\.[a-z]\w{0,9})(?::|#L)(\d{1,6}(?:(?:[-–]L?|, ?|\/)\d{1,6})*)\b/gi;
const identifier = /(?<![\w$-])[A-Za-z_]\w{5,}(?![\w*{<-]*[*{-]|\w|\.[a-z]{1,4}(?![\w(]))/g;
const scriptCall =
	/(?<![\w-])(?:(npm|pnpm|yarn|bun|composer) run(?:-script)?|(deno) task|(pnpm|yarn)(?= \w[\w-]*:)|(?<=^|[\n$&;] ?)(make|just)) (\w(?:[\w:.-]*\w)?)(?![\w:=*</-])/g;
const openWork = new RegExp(
	String.raw`(?<![\w/])(issue )?(#\d{1,7})[ *(:—–-]{1,5}((?:(is|remains) )?(?:still )?${anyOf('openStatuses')})\b(?![-/])`,
	'dgi',
);

/** Leaves out those that are struck out or told as history. */
export function referencesIn(file: Note): Reference[] {
	const note = withRetiredTextBlanked(file);
	const description = findEntry(note.frontmatter, 'description');
	const passages: Passage[] = [
		...(description ? [description] : []),
		...note.blocks.map(block => ({...block.content, block})),
	];
	const isSettled = isAboutSettledWork(note);
	return passages.flatMap(passage => {
		const text = note.text.slice(passage.from, passage.to);
		const isFenced = passage.block?.kind === 'code';
		const ofCode = isFenced ? scriptsIn(text, passage.from) : codeReferencesIn(text, passage.from);
		return [
			...(isSettled ? [] : ofCode.filter(reference => !isToldAsHistory(note, passage, reference))),
			...(isFenced ? [] : workIn(text, passage.from)),
		];
	});
}

function codeReferencesIn(text: string, offset: number): Reference[] {
	const inSpans = [...text.matchAll(codeSpan)].flatMap(({1: code = '', index}) =>
		[pathsIn, symbolsIn, scriptsIn].flatMap((read): Reference[] => read(code, offset + index + 1)),
	);
	return [...inSpans, ...linesIn(text, offset)];
}

function pathsIn(code: string, offset: number): PathReference[] {
	return [...code.matchAll(pathWord)].flatMap(({0: text, 1: path = '', index}) =>
		/\/|\.[a-z]/i.test(path) && !path.includes('..')
			? {kind: 'path', ...written(text, offset + index), path: path.replace(/\/$/, '')}
			: [],
	);
}

function symbolsIn(code: string, offset: number): SymbolReference[] {
	if (code.includes('/')) return [];
	return [...code.matchAll(identifier)].flatMap(({0: name, index}) =>
		// A plain word, in one case, could be anything.
		name.includes('_') || (/[a-z]/.test(name) && /[A-Z]/.test(name))
			? {kind: 'symbol', ...written(name, offset + index), key: name}
			: [],
	);
}

function scriptsIn(code: string, offset: number): SymbolReference[] {
	return [...code.matchAll(scriptCall)].map(match => ({
		kind: 'symbol',
		...written(match[0], offset + match.index),
		key: scriptKey(match.slice(1, 5).join(''), match[5] ?? ''),
	}));
}

function linesIn(text: string, offset: number): LineReference[] {
	return [...text.matchAll(fileAndLines)].map(({0: whole, 1: path = '', 2: numbers = '', index}) => ({
		kind: 'line',
		...written(whole, offset + index),
		path,
		lines: numbers.split(/\D+/).map(Number),
	}));
}

function workIn(text: string, offset: number): WorkReference[] {
	return [...text.matchAll(openWork)].flatMap(({1: issue, 2: name = '', 4: verb, indices}) => {
		const [from, to] = indices?.[3] ?? [0, 0];
		// In "#12 open questions" the word belongs to what follows.
		if (verb === undefined && /^open \p{L}/iu.test(text.slice(from, to + 2))) return [];
		const status = {from: offset + from, to: offset + to, hasVerb: verb !== undefined};
		return {kind: 'work', text: name, number: Number(name.slice(1)), isIssue: issue !== undefined, ...status};
	});
}

function written(text: string, from: number): Written {
	return {text, from, to: from + text.length};
}
