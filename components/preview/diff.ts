import type {FileChange} from '../../source/pass/plan.ts';
import {type Hunk, hunksOf} from '../../source/pass/unified-diff.ts';
import {type Line, span, truncate} from '../text/line.ts';
import type {Tone} from '../text/theme.ts';
import {wrap} from '../text/wrap.ts';
import {markChangedWords} from './word-diff.ts';

/** The changes to some files, with line numbers and the changed words marked. */
export function diffLines(changes: readonly FileChange[], width: number, context = 1): Line[] {
	return changes.flatMap((change, index) => [
		...(index > 0 ? [[]] : []),
		...fileHeading(change, width),
		...hunksOf(change, context).flatMap((hunk, number) => [
			...(number > 0 ? [[span('   ⋮', 'muted')]] : []),
			...hunkLines(hunk, width),
		]),
	]);
}

/** Terraform's markers: `+` is new, `-` goes and `~` changes. */
export function markerOf({before, after}: FileChange): {sign: string; tone: Tone} {
	if (!before) return {sign: '+', tone: 'good'};
	return after ? {sign: '~', tone: 'caution'} : {sign: '-', tone: 'bad'};
}

export function fileHeading(change: FileChange, width: number): Line[] {
	const {before, after} = change;
	const {sign, tone} = markerOf(change);
	const name =
		before && after && before.path !== after.path ? `${before.path} → ${after.path}` : (before ?? after)?.path;
	return wrap([span(name ?? '', 'strong'), span(remarkOn(change), tone)], width, [span(`${sign} `, tone)]);
}

function remarkOn({before, after}: FileChange): string {
	if (!before) return ' is new';
	if (!after) return ' is deleted';
	if (before.text !== after.text) return '';
	return before.path === after.path ? ' keeps its text, and gets a new file time' : ' keeps its text';
}

function hunkLines({header, lines}: Hunk, width: number): Line[] {
	let [oldNumber = 1, newNumber = 1] = [...header.matchAll(/[-+](\d+)/g)].map(([, start]) => Number(start));
	const gutter = (number: number, sign: string, tone: Tone): Line => [
		{text: `${String(number).padStart(4)} `, tone: 'muted'},
		{text: `${sign} `, tone},
	];
	const blocks: Line[][] = [];
	let [removed, added]: [string[], string[]] = [[], []];
	const flush = (): void => {
		const marked = markChangedWords(removed, added);
		for (const line of marked.removed) blocks.push(wrap(line, width, gutter(oldNumber++, '-', 'bad')));
		for (const line of marked.added) blocks.push(wrap(line, width, gutter(newNumber++, '+', 'good')));
		[removed, added] = [[], []];
	};

	for (const line of lines) {
		const text = line.slice(1).replace(/\r$/, '');
		if (line.startsWith('-')) removed.push(text);
		if (line.startsWith('+')) added.push(text);
		if (!line.startsWith(' ')) continue;
		flush();
		oldNumber++;
		blocks.push([truncate([...gutter(newNumber++, ' ', 'muted'), span(text, 'muted')], width)]);
	}
	flush();
	return blocks.flat();
}
