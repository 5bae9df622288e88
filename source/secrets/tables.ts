import {countBelow} from '../support/collections.ts';
import {matchesOf} from '../support/text.ts';
import {findLabels, isAttribute, type Label} from './labels.ts';
import {type Match, textOf} from './match.ts';
import {looksRandom} from './randomness.ts';
import {isKeyLike, isLiteral, isPasswordLike} from './values.ts';

const row = /^[^\n|]*\|.*/gm;
const rule = /^[\s|:>]*-[\s|:-]*$/;
const cell = /(?:\\\||[^|])+/g;

/** A code span wherever it opens the cell, else the cell's one word, with at most a remark in brackets after it. */
const cellValue = /^\s*(?:\*\*)?(?:`([^`\s]+)`|([^\s`]*[^\s`*])(?:\*\*)?\s*(?:\(|$))/d;

/** A longer cell is a description that happens to mention a secret. */
const maxLabelLength = 50;

/** Values in a table whose label heads their column, or stands before them in their row. */
export function findInTables(text: string, labelsInText: readonly Label[]): Match[] {
	const matches: Match[] = [];
	const rows = text.includes('|') ? matchesOf(row, text) : [];
	const starts = labelsInText.map(({from}) => from);
	let columns: readonly (Label | undefined)[] = [];
	let previousEnd = 0;
	for (const [place, {0: line, index}] of rows.entries()) {
		if (index > previousEnd + 2) columns = [];
		previousEnd = index + line.length;
		const hasLabel = countBelow(starts, previousEnd) > countBelow(starts, index);
		const isHead = rule.test(rows[place + 1]?.[0] ?? '');
		if (!isHead && !hasLabel && !columns.some(Boolean)) continue;
		const cells = matchesOf(cell, line);
		const labels = cells.map(([content]) => labelOf(content));
		if (isHead) columns = labels;
		else if (columns.length === 0 && !line.trimStart().startsWith('|')) continue;

		const first = labels.findIndex(Boolean);
		for (const [column, {0: content, index: offset}] of cells.entries()) {
			const own = columns[column] ?? labels[column - 1];
			const label = own ?? (column > first ? labels[first] : undefined);
			const {1: quoted, 2: bare} = (label && cellValue.exec(content)?.indices) ?? [];
			const [from, to] = quoted ?? bare ?? [];
			if (!label || from === undefined || to === undefined) continue;
			const match = {from: index + offset + from, to: index + offset + to, kind: label.kind};
			const value = textOf(text, match);
			if (own ? fitsLabel(label, value, quoted !== undefined) : isGenerated(value)) matches.push(match);
		}
	}
	return matches;
}

function labelOf(content: string): Label | undefined {
	const words = content.trim();
	const label = words.length > maxLabelLength ? undefined : findLabels(words).at(-1);
	const nextWord = label && /^ (\w+)/.exec(words.slice(label.to))?.[1];
	return nextWord && isAttribute(nextWord) ? undefined : label;
}

function fitsLabel({kind, isVague}: Label, value: string, isQuoted: boolean): boolean {
	if (kind === 'key') return isVague ? isGenerated(value) : isKeyLike(value);
	return isPasswordLike(value) || (!isVague && (isQuoted || /^\d{6,}$/.test(value)) && isLiteral(value));
}

/** Hex alone is as often a commit or an id. */
function isGenerated(value: string): boolean {
	return looksRandom(value) && isKeyLike(value) && !/^[\da-f-]+$/.test(value);
}
