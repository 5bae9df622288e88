import {joinLines, type Line, span, widthOf} from '../text/line.ts';
import {placeOf, type View} from './state.ts';
import {stopsOf} from './stops.ts';

type Item = {name: string; count?: number; lastPlace: number};

/** The way through the review, with the current stage marked. When it is too long, the ends give way. */
export function stageBar(view: View, width: number): Line {
	if (!('plan' in view)) return [];
	const items: Item[] = [{name: 'overview', lastPlace: -1}];
	for (const {step, proposals, place} of stopsOf(view.plan)) {
		const last = items.at(-1);
		if (last?.name === step.stage.name)
			Object.assign(last, {count: (last.count ?? 0) + proposals.length, lastPlace: place});
		else items.push({name: step.stage.name, count: proposals.length, lastPlace: place});
	}
	items.push({name: 'apply', lastPlace: Number.POSITIVE_INFINITY});

	const current = items.findIndex(({lastPlace}) => lastPlace >= placeOf(view));
	const parts = items.map(({name, count}, index): Line => {
		const label = count === undefined ? name : `${name} ${count}`;
		return [index === current ? span(` ${label} `, 'badge') : span(label, index < current ? 'muted' : 'plain')];
	});
	const more: Line[] = [[span('…', 'muted')]];
	const between = (from: number, to: number): Line =>
		joinLines(
			[...(from > 0 ? more : []), ...parts.slice(from, to), ...(to < parts.length ? more : [])],
			span(' › ', 'muted'),
		);
	let [from, to] = [0, parts.length];
	while (widthOf(between(from, to)) > width && to - from > 1) {
		if (from < current - 1 || to === current + 1) from++;
		else to--;
	}
	return between(from, to);
}
