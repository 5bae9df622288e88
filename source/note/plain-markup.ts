// The inline markup that needs no parser.
import {matchesOf} from '../support/text.ts';
import type {Span} from './inline.ts';
import type {Range} from './splice.ts';

const plainMarkup = new RegExp(
	[
		// A code span, in which no line may open a block.
		/(`(?:[^`\n]|\n(?=[ \t]*[a-zA-Z])){1,900}`(?!`))/,
		// A wiki link, and a markdown link with no title and no markup in its label.
		/(\[\[[^[\]\n]{1,800}\]\](?!\())/,
		/\[([^[\]`<\\%\n>]*)\]\([^\s()`<\\"']+\)/,
		// The start of anything else.
		/[[`<\\]|!\[|%%|-->/,
	]
		.map(({source}) => source)
		.join('|'),
	'g',
);

/** Most prose has only plain markup, which one pattern reads faster than the parser. Nothing, if there is any other. */
export function readPlainMarkup(text: string, range: Range): Span[] | undefined {
	const spans: Span[] = [];
	for (const {0: markup, 1: code, 2: wiki, 3: label, index} of matchesOf(
		plainMarkup,
		text.slice(range.from, range.to),
	)) {
		const from = range.from + index;
		const to = from + markup.length;
		if (code) spans.push({kind: 'code', from, to, label: {from: from + 1, to: to - 1}});
		else if (wiki) spans.push(readWikiLink({from, to}, text));
		else if (label === undefined) return undefined;
		else {
			const end = from + 1 + label.length;
			spans.push({
				kind: 'markdown',
				from,
				to,
				label: {from: from + 1, to: end},
				destination: {from: end + 2, to: to - 1},
			});
		}
	}
	return spans;
}

export function readWikiLink({from, to}: Range, source: string): Span {
	const inner = {from: source.indexOf('[', from) + 2, to: to - 2};
	const bar = /\\?\|/.exec(source.slice(inner.from, inner.to));
	if (!bar) return {kind: 'wiki', from, to, destination: inner};
	const end = inner.from + bar.index;
	return {kind: 'wiki', from, to, destination: {...inner, to: end}, label: {...inner, from: end + bar[0].length}};
}
