import type {Evidence, Finding, Severity} from '../../source/kb/finding.ts';
import {capitalize} from '../../source/support/text.ts';
import {quoteLines} from '../preview/evidence.ts';
import {type Line, space, span, truncate, widthOf} from '../text/line.ts';
import type {Tone} from '../text/theme.ts';
import {clip, wrap} from '../text/wrap.ts';

const severityTones: Readonly<Record<Severity, Tone>> = {error: 'bad', warning: 'caution', info: 'muted'};

export function findingName({rule, severity}: Finding): Line {
	return [span(capitalize(rule.replaceAll('-', ' ')), severityTones[severity])];
}

/** A finding in full: what is wrong, and every sentence with its file and line. */
export function findingLines(finding: Finding, width: number): Line[] {
	const {message, evidence, notes} = finding;
	const places =
		evidence.length > 0
			? evidence.map(quote => quoteLines(quote, width))
			: [wrap([span(notes.join(', '), 'accent')], width)];
	return [findingName(finding), ...wrap([span(message)], width), ...places.flatMap(lines => [[], ...lines])];
}

/** The same with two quotations at most, and no part longer than `rowsEach`. */
export function briefFindingLines(finding: Finding, width: number, lead: Line, rowsEach: number): Line[] {
	const indent = [space(widthOf(lead))];
	const part = (line: Line, start: Line): Line[] =>
		rowsEach === 1 ? [truncate([...start, ...line], width)] : clip(wrap(line, width, start), rowsEach, width);
	const places = finding.evidence.slice(0, 2).map(quote => placeOf(quote, Math.floor(width * rowsEach * 0.35)));
	return [
		...part([...findingName(finding), space(2), span(finding.message, 'muted')], lead),
		...(places.length > 0 ? places : [[span(finding.notes.join(', '), 'accent')]]).flatMap(line => part(line, indent)),
	];
}

/** A long path gives way to the sentence: first its folders, then the end of its name. */
function placeOf({note, line, text}: Evidence, longest: number): Line {
	const name = note.length > longest ? (note.split('/').at(-1) ?? note) : note;
	return [...truncate([span(name, 'accent')], longest), span(`:${line} `, 'accent'), span(text)];
}
