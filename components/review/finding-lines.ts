import type {Finding, Severity} from '../../source/kb/finding.ts';
import {capitalize} from '../../source/support/text.ts';
import {quoteLines} from '../preview/evidence.ts';
import {type Line, space, span, truncate} from '../text/line.ts';
import type {Tone} from '../text/theme.ts';
import {wrap} from '../text/wrap.ts';

const severityTones: Readonly<Record<Severity, Tone>> = {error: 'bad', warning: 'caution', info: 'muted'};

export function findingName({rule, severity}: Finding): Line {
	return [span(capitalize(rule.replaceAll('-', ' ')), severityTones[severity])];
}

/** A finding in full: what is wrong, and every sentence with its file and line. */
export function findingLines(finding: Finding, width: number, lead: Line = []): Line[] {
	const indent = lead.length > 0 ? 3 : 0;
	const places =
		finding.evidence.length > 0
			? finding.evidence.flatMap(quote => quoteLines(quote, width, indent))
			: wrap([span(finding.notes.join(', '), 'accent')], width, [space(indent)]);
	return [...wrap([...findingName(finding), space(2), span(finding.message)], width, lead), ...places];
}

/** The same in three rows at most. A long path gives way to the sentence. */
export function briefFindingLines(finding: Finding, width: number, lead: Line): Line[] {
	const longestPath = Math.floor(width * 0.4);
	const places = finding.evidence.slice(0, 2).map(({note, line, text}): Line => {
		const name = note.length > longestPath ? `…${note.slice(1 - longestPath)}` : note;
		return [span(`${name}:${line} `, 'accent'), span(text)];
	});
	return [
		[...lead, ...findingName(finding), space(2), span(finding.message, 'muted')],
		...(places.length > 0 ? places : [[span(finding.notes.join(', '), 'accent')]]).map(line => [space(3), ...line]),
	].map(line => truncate(line, width));
}
