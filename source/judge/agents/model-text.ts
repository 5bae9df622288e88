import {parseJson} from '../../support/text.ts';

type Span = {readonly start: number; readonly end: number};

/** The last JSON object of a text that may also hold thoughts, prose and code fences. */
export function findJson(text: string): unknown {
	const answer = withoutThoughts(text);
	return objectsIn(answer)
		.map(({start, end}) => parseJson(answer.slice(start, end)))
		.findLast(json => json !== undefined);
}

export function endsInsideJson(text: string): boolean {
	return objectsIn(withoutThoughts(text)).at(-1)?.end === Infinity;
}

/** Some chat templates put `<think>` in the prompt, so only the closing tag is looked for. An answer may also quote it. */
function withoutThoughts(text: string): string {
	if (/^\s*(```\w*\s*)?\{/.test(text)) return text;
	return text.replace(/^[\s\S]*?<\/think>(?=\s*(\n|\{|```))/, '');
}

/** Only the outermost objects, so that a part of a broken answer is never taken for the whole. */
function objectsIn(text: string): Span[] {
	const spans: Span[] = [];
	const opening = /\{\s*("|$)/g;
	for (let match = opening.exec(text); match; match = opening.exec(text)) {
		const end = endOfObject(text, match.index);
		spans.push({start: match.index, end});
		opening.lastIndex = end;
	}
	return spans;
}

/** `Infinity` if the object is never closed. */
function endOfObject(text: string, start: number): number {
	let depth = 0;
	let isInString = false;
	for (let index = start; index < text.length; index++) {
		const character = text[index];
		if (character === '\\') index++;
		else if (character === '"') isInString = !isInString;
		else if (!isInString && character === '{') depth++;
		else if (!isInString && character === '}' && --depth === 0) return index + 1;
	}
	return Infinity;
}
