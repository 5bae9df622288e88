// The loss check's own reading of markdown. It goes line by line, so that no line can hide from it by how it parses.

import {memoizeText} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';

/** `words` is `text` without what may differ. `context` has the words of the headings, lead-ins and labels over it. */
export type Sentence = {
	readonly text: string;
	readonly words: string;
	/** The number of its step, if it is one. */
	readonly step: string;
	readonly context: readonly string[];
	/** The same without the note's title. */
	readonly innerContext: readonly string[];
};

type Piece = {
	kind: 'heading' | 'code' | 'table-head' | 'row' | 'item' | 'text' | 'rule';
	text: string;
	/** The level of a heading, or the indentation of anything else. */
	readonly depth: number;
	readonly step: string;
};

const sentenceEnd =
	/(?<=[.!?…।؟][)"'”’»*_]{0,4})\s+|(?<=[。！？][」』）”]{0,2})(?![」』）”])|(?<=^\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：]))|\n(?=\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|\p{Lu}[\p{L} ]{1,20}: )/mu;

/** Nothing reaches across a line of `§`. */
export function readSentences(body: string): Sentence[] {
	return body.split(/^§[ \t\r]*$/m).flatMap(readPart);
}

function readPart(body: string): Sentence[] {
	const pieces = cutIntoPieces(body);
	const [first] = pieces;
	const hasTitle =
		first?.kind === 'heading' && !pieces.slice(1).some(({kind, depth}) => kind === 'heading' && depth <= first.depth);
	let headings: Piece[] = [];
	let parents: Piece[] = [];
	let lead: Piece | undefined;
	let tableHead: Piece | undefined;
	const wordsByPiece = new Map<Piece | undefined, string[]>();

	return pieces.flatMap((piece, index) => {
		const {kind, depth, step} = piece;
		const previous = pieces[index - 1];
		const wasInList = parents.length > 0;
		parents = kind === 'heading' ? [] : parents.filter(parent => parent.depth < depth);
		if (kind === 'heading') headings = headings.filter(heading => heading.depth < depth);
		if (kind !== 'row') tableHead = undefined;
		if (kind !== 'row' && parents.length === 0 && !(kind === 'item' && wasInList))
			lead = kind !== 'heading' && !wasInList && isLeadIn(previous) ? previous : undefined;

		const {texts, words} = kind === 'code' ? {texts: [piece.text], words: [piece.text]} : readProse(piece.text);
		wordsByPiece.set(piece, words);
		const outer = [
			...headings.map(heading => wordsByPiece.get(heading)?.[0]),
			wordsByPiece.get(lead)?.at(-1),
			...[...parents, tableHead].map(parent => wordsByPiece.get(parent)?.[0]),
		].filter(label => label !== undefined);
		if (kind === 'heading') headings = [...headings, piece];
		if (kind === 'item') parents = [...parents, piece];
		if (kind === 'table-head') tableHead = piece;

		let context = outer;
		return texts.map((text, place) => {
			const isLabel = /^\*\*[^*]+(?:[:：]\*\*|\*\*[:：])$/.test(text);
			const own = isLabel ? outer : context;
			if (isLabel) context = [...outer, words[place] ?? ''];
			const innerContext = hasTitle && index > 0 ? own.slice(1) : own;
			return {text, words: words[place] ?? '', step, context: own, innerContext};
		});
	});
}

/** A note and each version of it that a choice would make have most of their paragraphs in common. */
const readProse = memoizeText((prose: string) => {
	const texts = splitSentences(prose);
	return {texts, words: texts.map(wordsOf)};
});

export function splitSentences(text: string): string[] {
	return text.split(sentenceEnd).map(oneLine).filter(Boolean);
}

/** Only spacing, emphasis, closing punctuation and the case of the first letter are taken away. */
export function wordsOf(sentence: string): string {
	return sentence
		.normalize('NFC')
		.replace(/(?<![^\s("'])\*\*(?=[^\s*/.])|(?<=[^\s*/])\*\*(?=[\s).,;:!?"']|$)/g, '')
		.replace(/(?<![^\s("'])([*_])([^\s*_][^*_]{0,500})\1(?=[\s).,;:!?"']|$)/g, '$2')
		.replace(/(?<=[^\s.])[.!:;。！：]$/, '')
		.replace(/^./u, first => first.toLowerCase());
}

function isLeadIn(piece: Piece | undefined): boolean {
	return piece?.kind === 'text' && /[:：][*_]{0,2}$|^\*\*[^*\n]+\*\*$/.test(piece.text);
}

function cutIntoPieces(body: string): Piece[] {
	const pieces: Piece[] = [];
	let open: Piece | undefined;
	let fence = '';
	for (const raw of body.split('\n').map(line => line.trimEnd())) {
		const line = raw.replace(/^(?: {0,3}>(?!>{6}) ?)+/, '');
		const text = line.trimStart();
		const depth = line.length - text.length;
		const [marker = '', step = ''] = /^(?:[-*+]|(\d{1,9})[.)])\s+/.exec(text) ?? [];
		const content = text.slice(marker.length);
		const add = (kind: Piece['kind'], words = content, level = depth): Piece => {
			const piece = {kind, text: words, depth: level, step};
			pieces.push(piece);
			return piece;
		};

		if (fence && open) {
			open.text += `\n${line.slice(Math.min(depth, open.depth))}`;
			if (text.startsWith(fence) && /^[`~]+$/.test(text)) [fence, open] = ['', undefined];
		} else if (/^(?:`{3,}[^`]*$|~{3,})/.test(content)) {
			fence = /^[`~]+/.exec(content)?.[0] ?? '';
			open = add('code', content, depth + marker.length);
		} else if (/^[\s|:-]+$/.test(text) && /\|.*-|-.*\|/.test(text.slice(0, 200)) && open && open.kind !== 'row') {
			open.kind = 'table-head';
			open = add('row', '');
		} else if (/^[-*+_= ]*$/.test(text)) {
			if (text.length > 2) add('rule', '');
			open = undefined;
		} else if (/^#{1,6} /.test(text)) {
			add('heading', text.replace(/^#+/, ''), text.indexOf(' '));
			open = undefined;
		} else if (marker) {
			open = add('item');
		} else if (open?.kind === 'row') {
			open = add('row');
		} else if (/^(?:<[<!/a-z]|>>>|\|\|\||\[[^\]]+\]:)/.test(text) || text.startsWith('|')) {
			// A tag, a conflict marker, a definition or a table's head does not continue the line before it.
			open = add('text');
			if (/^(?:<<<|>>>|\|\|\|)|>$/.test(text)) open = undefined;
		} else if (open) {
			open.text += `\n${text}`;
		} else {
			open = add('text');
		}
	}
	return pieces;
}
