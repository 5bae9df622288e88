/** Offsets into a text: `from` is included, `to` is not. */
export type Range = {readonly from: number; readonly to: number};

/** Puts `text` in place of a range. Every edit is a splice, so untouched bytes stay. */
export type Splice = Range & {readonly text: string};

/** Insertions at one place keep their order. A splice that overlaps an earlier one is left out. */
export function applySplices(text: string, splices: readonly Splice[]): string {
	let result = '';
	let position = 0;
	for (const splice of splices.toSorted((a, b) => a.from - b.from || insertionFirst(a, b) || b.to - a.to)) {
		if (splice.from < position) continue;
		result += text.slice(position, splice.from) + splice.text;
		position = splice.to;
	}
	return result + text.slice(position);
}

/** A range of a text after some splices, whose positions are those of the whole text. */
export function spliceRange(text: string, {from, to}: Range, splices: readonly Splice[]): string {
	const shifted = splices.map(splice => ({...splice, from: Math.max(0, splice.from - from), to: splice.to - from}));
	return applySplices(text.slice(from, to), shifted);
}

export function insertAt(position: number, text: string): Splice {
	return {from: position, to: position, text};
}

export function replaceRange({from, to}: Range, text: string): Splice {
	return {from, to, text};
}

/** Adds a paragraph after the last one, whatever the text ends with. */
export function appendParagraph(text: string, paragraph: string): Splice {
	const gap = text === '' || /\n\r?\n$/.test(text.slice(-3)) ? '' : text.endsWith('\n') ? '\n' : '\n\n';
	return insertAt(text.length, `${gap}${paragraph}\n`);
}

export function contains(outer: Range, inner: Range): boolean {
	return outer.from <= inner.from && inner.to <= outer.to;
}

export function overlaps(a: Range, b: Range): boolean {
	return a.from < b.to && b.from < a.to;
}

/** The range that holds a position, among ranges that are sorted and do not overlap. */
export function rangeAt<Item extends Range>(ranges: readonly Item[], position: number): Item | undefined {
	let low = 0;
	let high = ranges.length - 1;
	while (low <= high) {
		const middle = (low + high) >> 1;
		const range = ranges[middle];
		if (!range || position < range.from) high = middle - 1;
		else if (position >= range.to) low = middle + 1;
		else return range;
	}
	return undefined;
}

export function lineStart(text: string, position: number): number {
	return position === 0 ? 0 : text.lastIndexOf('\n', position - 1) + 1;
}

/** The position after the line's break. */
export function nextLineStart(text: string, position: number): number {
	return text.indexOf('\n', position) + 1 || text.length;
}

/** Each line with its break. */
export function splitLines(text: string): Range[] {
	const lines: Range[] = [];
	for (let from = 0; from < text.length; ) {
		const to = nextLineStart(text, from);
		lines.push({from, to});
		from = to;
	}
	return lines;
}

function insertionFirst(a: Range, b: Range): number {
	return Number(a.to > a.from) - Number(b.to > b.from);
}
