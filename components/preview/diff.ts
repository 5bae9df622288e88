import type {Note} from '../../source/note/note.ts';
import type {FileChange} from '../../source/pass/plan.ts';
import {type Hunk, hunksOf} from '../../source/pass/unified-diff.ts';
import {redactionMark} from '../../source/secrets/secrets.ts';
import {oneLine} from '../../source/support/text.ts';
import {type Line, span, truncate} from '../text/line.ts';
import type {Tone} from '../text/theme.ts';
import {wrap} from '../text/wrap.ts';
import {asHidden, masked} from './masked.ts';
import {markChangedWords} from './word-diff.ts';

type Marker = {readonly sign: string; readonly tone: Tone};

/** The changes to some files, with line numbers and the changed words marked. */
export function diffLines(changes: readonly FileChange[], width: number): Line[] {
	return underHeadings(changes, width, change => patchLines(change, width, 3));
}

/** The same for a small pane: with less context, and a new or deleted note's words before its fields. */
export function previewLines(changes: readonly FileChange[], width: number): Line[] {
	return underHeadings(changes, width, change => {
		const whole = change.before && change.after ? undefined : (change.before ?? change.after);
		return whole?.frontmatter ? wholeNoteLines(masked(whole), markerOf(change), width) : patchLines(change, width, 1);
	});
}

function underHeadings(changes: readonly FileChange[], width: number, bodyOf: (change: FileChange) => Line[]): Line[] {
	return changes.flatMap((change, index) => [
		...(index > 0 ? [[]] : []),
		...fileHeading(change, width),
		...bodyOf(change),
	]);
}

function patchLines(change: FileChange, width: number, context: number): Line[] {
	return hunksOf(change, context).flatMap((hunk, index) => [
		...(index > 0 ? [[span('   ⋮', 'muted')]] : []),
		...hunkLines(withSecretsHidden(hunk, change), width),
	]);
}

/** Masked, a line that is being redacted would read the same before and after. */
function withSecretsHidden(hunk: Hunk, {before}: FileChange): Hunk {
	const isWritten = (line: string): boolean => line.startsWith('+') || before?.text.includes(line.slice(1)) === true;
	return {
		...hunk,
		lines: hunk.lines.map(line => (line.includes(redactionMark) && !isWritten(line) ? asHidden(line) : line)),
	};
}

function wholeNoteLines(note: Note, {sign, tone}: Marker, width: number): Line[] {
	const first = note.lineAt(note.bodyFrom);
	const fields = note.text
		.slice(0, note.bodyFrom)
		.split('\n')
		.map(oneLine)
		.filter(line => line !== '' && line !== '---');
	return [
		...note.body
			.split(/\r?\n/)
			.flatMap((text, index) =>
				text.trim() ? wrap([span(text, tone)], width, gutter(first + index, sign, tone)) : [],
			),
		...wrap([span(fields.join(' · '), 'muted')], width, [span('fields ', tone)]),
	];
}

function gutter(number: number, sign: string, tone: Tone): Line {
	return [
		{text: `${String(number).padStart(4)} `, tone: 'muted'},
		{text: `${sign} `, tone},
	];
}

/** Terraform's markers: `+` is new, `-` goes and `~` changes. */
export function markerOf({before, after}: {readonly before?: object; readonly after?: object}): Marker {
	if (!before) return {sign: '+', tone: 'good'};
	return after ? {sign: '~', tone: 'caution'} : {sign: '-', tone: 'bad'};
}

function fileHeading(change: FileChange, width: number): Line[] {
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
		const lead = gutter(newNumber++, ' ', 'muted');
		if (text.trim()) blocks.push([truncate([...lead, span(text, 'muted')], width)]);
	}
	flush();
	return blocks.flat();
}
