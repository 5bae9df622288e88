// Reads source code of any language by the shapes that most of them share.

import {scriptsDefinedIn} from './scripts.ts';

const notCode =
	/\.(?:mdx?|mdc|markdown|rst|adoc|txt|lock|sum|log|csv|tsv|jsonl|map|snap|patch|diff|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|mp[34]|ogg|wav|zip|gz|jar|bin|min\.js)$|-lock\.(?:json|yaml)$|^docs?\/|(?:^|\/)node_modules\//i;

const commentLine = /^[ \t]*(?:\/\/|\/\*|\*(?:\s|$)|#(?:[\s#]|$)|--\s|;;|<!--).*/gm;

const keywords = `
	fn def defp defn defun defmacro defmodule func fun function sub proc macro_rules! class struct enum union trait
	interface protocol record object actor type typealias newtype module mod namespace const message`;

const name = String.raw`([A-Za-z_]\w{5,})`;

/** Each captures the name. */
const definitions = [
	// `def name`, with the receiver of Go, Ruby or Kotlin. `import type Name` defines nothing.
	String.raw`\b(?<!import )(?:${keywords.trim().split(/\s+/).join('|')})[ \t]+(?:\([^)\n]{1,80}\) ?|\w+\.|class )?${name}\b(?![.*]| \*|,)`,
	String.raw`(?:^#[ \t]*define[ \t]+|\bdefine\(['"])${name}`,
	String.raw`\b(?:CREATE|create) (?:\w+ ){0,3}(?:TABLE|table|VIEW|view|FUNCTION|PROCEDURE|TYPE) (?:IF NOT EXISTS |if not exists )?(?:\w+\.)?["\x60]?${name}`,
	// A variable outside any function, and a constant anywhere.
	String.raw`^(?:(?:export|pub|static|let|var|val|readonly|final) ){0,3}${name}(?: ?:[^=\n]{1,80})? ?=(?!=)`,
	String.raw`^[ \t]*(?:[\w<>[\]]+ ){0,5}([A-Z][A-Z\d]*_[A-Z\d_]+)(?:: [^=\n]{1,80})? =(?!=)`,
	// A line of a `const` group in Go.
	String.raw`^\t(?<=^(?:const|var) \(\n(?:[^)\n].*\n){0,40}\t)${name}(?= |$)`,
	// A member with a visibility, as in Java, C#, Swift, PHP or Rust.
	String.raw`^[ \t]*(?:public|private|protected|internal|pub(?:\(\w+\))?) (?:[\w<>[\],.?]+ ){0,6}\$?${name} ?(?:[(;={]|:(?!:))`,
	// A function with no keyword, as in C, Dart, a shell or a JavaScript class: its body follows its parameters.
	String.raw`^[ \t]*(?!(?:return|new|if|else|for|while|switch|match|await|try)\b)(?:(?:[\w:<>[\],?]+[ *&]+){1,5}(?:\w+::)?${name}\([^;(){}]{0,400}\)[\w :<>[\]|,]{0,80}\s{0,20}\{|([a-z_]\w{5,}) ?\([^;(){}"'\n]{0,200}\)(?:: [^\n{;]{1,80})? ?\{)`,
	// The closing name of a C typedef, and a signature of Haskell.
	String.raw`^\} ${name};|^${name} ::`,
].map(source => new RegExp(source, 'gm'));

const droppedInSql = /\bDROP (?:TABLE|VIEW|COLUMN) (?:IF EXISTS )?(?:\w+\.)?["`]?(\w+)/gi;

export function isCode(path: string): boolean {
	return !notCode.test(path) || /(?:^|\/)CMakeLists\.txt$/.test(path);
}

/** A migration stays in the tree after a later one has undone it. */
export function isMigration(path: string): boolean {
	return /(?:^|\/)migrat\w+\//i.test(path);
}

/** The keys of the symbols and scripts that a file defines. */
export function keysDefinedIn(path: string, text: string): Set<string> {
	const code = path.endsWith('.json') ? '' : text.replace(commentLine, '');
	const names = definitions.flatMap(pattern => [...code.matchAll(pattern)].map(match => match.slice(1).join('')));
	return new Set([...names, ...scriptsDefinedIn(path, text)]);
}

/** The keys that a file keeps alive: every word outside its comments, and its scripts. */
export function keysUsedIn(path: string, text: string): string[] {
	// A long string in JSON is prose.
	const code = path.endsWith('.json')
		? text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g, string => (string.split(' ', 9).length > 8 ? '' : string))
		: text.replace(commentLine, '');
	return [...wordsOf(code), ...scriptsDefinedIn(path, text)];
}

export function namesDroppedIn(text: string): string[] {
	return [...text.matchAll(droppedInSql)].map(([, dropped = '']) => dropped);
}

export function wordsOf(text: string): string[] {
	return text.match(/\w{6,}/g) ?? [];
}
