import {type Link, normalizeTarget} from './link.ts';
import type {Range} from './splice.ts';

const importedFile = /(?<![\p{L}\p{N}_./\\@-])@((?:[^\s\\@]|\\ ){1,300}?\.md)(?![\w/-]|\.\w)/gu;
const memoryName = /(?<![\w/-])mem:([\p{L}\p{M}\p{N}_./-]{0,300}[\p{L}\p{M}\p{N}])/gu;
const fileName = /(?<![\p{L}\p{M}\p{N}_./\\:@~$%=*-])~?[\p{L}\p{M}\p{N}_./-]{1,300}\.md(?![\w/-]|\.\w)/gu;

/** After a shell's prompt, an option or a redirection, or before an option, a file name is a command's argument. */
const beforeArgument = /(?:^|\n)[ \t]*\$ [^\n]*$|\s--?[a-z][\w-]* $|\w >> $/i;
const afterArgument = /^ --?[a-z]/i;

/** Longer than any file name that is typed into a sentence. */
const maxTextBefore = 100;

/** The imports, memories and file names in a stretch of text that has no markup. */
export function findBareLinks(text: string, range: Range): Link[] {
	const source = text.slice(range.from, range.to);
	const links = source.includes('mem:') ? prefixedLinks('memory', memoryName, source, range.from) : [];
	if (!source.includes('.md')) return links;
	// Emphasis is no part of a name, but the `*` of a pattern such as `notes/*.md` is.
	const plain = source.replace(/(?<![\w/*-])\*+(?=[\p{L}\p{N}])/gu, marks => ' '.repeat(marks.length));
	const mentions = [...plain.matchAll(fileName)].flatMap(({0: name, index}) => {
		const textBefore = source.slice(Math.max(0, index - maxTextBefore), index);
		const textAfter = source.slice(index + name.length, index + name.length + 4);
		const isArgument = beforeArgument.test(textBefore) || afterArgument.test(textAfter);
		return isArgument ? [] : {...bareLink('mention', range.from + index, name), textBefore};
	});
	return [...links, ...prefixedLinks('import', importedFile, source, range.from), ...mentions];
}

/** A code span is a link only as a whole, so `pandoc setup.md` names no note unless one is called just that. */
export function linkInCode(text: string, {from, to}: Range): Link | undefined {
	const code = text.slice(from, to);
	const name = code.trim();
	const start = from + code.indexOf(name);
	if (/^mem:[^\n:]+$/.test(name)) return {...bareLink('memory', start + 4, name.slice(4)), from: start};
	return /^[^\n@*<>|$=:"]+\.md$/.test(name) ? bareLink('mention', start, name) : undefined;
}

/** The names in a field's value. */
export function findNames(text: string, range: Range): Link[] {
	return [...text.slice(range.from, range.to).matchAll(/[\p{L}\p{N}][^,[\]"'\n\r]*/gu)].map(match =>
		bareLink('field', range.from + match.index, match[0].trimEnd()),
	);
}

function prefixedLinks(form: Link['form'], pattern: RegExp, source: string, offset: number): Link[] {
	return [...source.matchAll(pattern)].map(({0: whole, 1: name = '', index}) => ({
		...bareLink(form, offset + index + whole.length - name.length, name),
		from: offset + index,
	}));
}

function bareLink(form: Link['form'], from: number, words: string): Link {
	const to = from + words.length;
	return {
		from,
		to,
		form,
		...normalizeTarget(words.replaceAll('\\ ', ' ')),
		targetRange: {from, to},
		words,
		isTentative: true,
	};
}
