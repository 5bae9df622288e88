import type {Binding} from '../keys/binding.ts';
import {cellsOf, fitTo, type Line, space, span, widthOf} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';

const maxRows = 2;

/** The hints, in order. Where they do not all fit, the later ones give way to the very last, which leads to the help. */
export function hintLines(bindings: readonly Binding[], width: number): Line[] {
	const rows = rowsOf(bindings, width);
	return rows.length > maxRows ? hintLines(bindings.toSpliced(-2, 1), width) : rows;
}

function rowsOf(bindings: readonly Binding[], width: number): Line[] {
	const rows: Line[] = [];
	for (const {label, hint} of bindings) {
		if (hint === undefined) continue;
		const item = [space(1), span(label, 'accent'), span(` ${hint} `, 'muted')];
		const last = rows.at(-1);
		if (last && widthOf(last) + widthOf(item) <= width) rows[rows.length - 1] = [...last, ...item];
		else rows.push(item);
	}
	return rows;
}

/** Every key, and then whatever else the screen has to explain. */
export function helpLines(bindings: readonly Binding[], about: readonly Line[], width: number): Line[] {
	const all = [...bindings, {label: 'ctrl+c', help: 'stop at once'}];
	const labelWidth = Math.max(...all.map(({label}) => cellsOf(label))) + 2;
	return [
		...all.flatMap(({label, help}) => wrap([span(help)], width, fitTo([span(label, 'accent')], labelWidth))),
		[],
		...about.flatMap(line => wrap(line, width)),
	];
}
