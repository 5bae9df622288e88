import type {Evidence} from '../../source/kb/finding.ts';
import type {Trust} from '../../source/kb/layouts.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {type Line, span} from '../text/line.ts';
import type {Tone} from '../text/theme.ts';
import {wrap} from '../text/wrap.ts';

const trustTones: Readonly<Record<Trust, Tone>> = {safe: 'good', likely: 'caution', optional: 'muted'};

export const trustLegend: readonly Line[] = [
	[span('safe', trustTones.safe), span(' is ticked, and is what --auto would do unattended.')],
	[span('likely', trustTones.likely), span(' is ticked, but needs a person.')],
	[span('optional', trustTones.optional), span(' is offered unticked.')],
	[span('model', 'model'), span(' was proposed by a model, and its quotes and losses were checked by code.')],
];

/** How sure dream is, and whether a model proposed it. */
export function trustTag({trust, author}: Proposal): Line {
	return [...(author ? [span('model ', 'model')] : []), span(trust, trustTones[trust])];
}

export function reasonLines({reason, author}: Proposal, width: number): Line[] {
	return reason
		.split('\n')
		.flatMap((text, index) =>
			wrap([...(author && index === 0 ? [span(`${author} says: `, 'model')] : []), span(text)], width),
		);
}

export function quoteLines({note, line, text}: Evidence, width: number): Line[] {
	const bar = [span('│ ', 'muted')];
	return wrap([span(`${note}:${line} `, 'accent'), span(text)], width, bar, bar);
}
