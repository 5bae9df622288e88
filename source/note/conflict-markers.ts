import {type Range, splitLines} from './splice.ts';

// git writes seven signs, and two more for each conflict that is nested in another.
const sideMarker = /^(?:<{7}(?:<<)?|>{7}(?:>>)?)(?: .*[^<>])?$/;
const innerMarker = /^(?:={7}(?:==)?|\|{7}(?:\|\|)?(?: .*)?)$/;
const fencePattern = /^[ \t]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;

/**
 * The lines, each with its break, that git wrote round a conflict that nobody has resolved. Those in a code fence are
 * an example, and `=======` outside a conflict underlines a heading.
 */
export function findConflictMarkers(text: string): Range[] {
	if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return [];
	const markers: Range[] = [];
	let fence: string | undefined;
	let isInConflict = false;
	for (const range of splitLines(text)) {
		const line = text.slice(range.from, range.to).trimEnd();
		if (fence) {
			if (closesFence(line.trim(), fence)) fence = undefined;
		} else if (sideMarker.test(line)) {
			markers.push(range);
			isInConflict = line.startsWith('<');
		} else if (!isInConflict) {
			fence = fencePattern.exec(line)?.[1];
		} else if (innerMarker.test(line)) {
			markers.push(range);
		}
	}
	return markers;
}

function closesFence(line: string, fence: string): boolean {
	return line.startsWith(fence) && /^(?:`+|~+)$/.test(line);
}
