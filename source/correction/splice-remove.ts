import type {Block} from '../note/blocks.ts';
import {isRuleLabel, labelOf, removeRanges} from '../note/claims.ts';
import {findMarkPairs} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
import {contains, overlaps, type Range, replaceRange, type Splice, spliceRange} from '../note/splice.ts';

type Place = Pick<Block, 'kind' | 'content'>;

/** Takes spans out of a note's body, and with them each bullet, row or heading that they leave empty. */
export function spliceRemove(note: Note, spans: readonly Range[]): Splice[] {
	const {text, blocks} = note;
	const cuts = new Map(blocks.map(block => [block, spans.flatMap(span => cutSpan(text, block, span))]));
	const gone = new Set(blocks.filter(block => isEmptied(text, block, cuts.get(block) ?? [])));
	// What is nested in an item, or listed under a table's head, needs it.
	for (const block of blocks.toReversed())
		if (!gone.has(block) && block.lead && block.group === block.lead.group) gone.delete(block.lead);
	for (const heading of blocks.toReversed()) if (isLeftBare(note, heading, gone)) gone.add(heading);

	const lines = blocks
		.filter(block => gone.has(block))
		.map(block => (block.kind === 'table-head' ? block.group : block));
	return [...removeRanges(text, lines), ...[...cuts].flatMap(([block, own]) => (gone.has(block) ? [] : own))];
}

/** Takes a span out of one block or field. The marks in it that pair with marks outside it stay. */
export function cutSpan(text: string, place: Place, span: Range): Splice[] {
	const {content} = place;
	if (!overlaps(content, span)) return [];
	const pairs = findMarkPairs(text, place);
	let cut = {from: Math.max(span.from, content.from), to: Math.min(span.to, content.to)};
	for (const pair of pairs.toReversed()) {
		const isEmptied = contains(cut, {from: pair.opening.to, to: pair.closing.from});
		if (isEmptied) cut = {from: Math.min(cut.from, pair.from), to: Math.max(cut.to, pair.to)};
	}

	const crossing = pairs.filter(pair => !contains(cut, pair));
	const kept = (marks: readonly Range[]): string =>
		marks.map(mark => (contains(cut, mark) ? text.slice(mark.from, mark.to) : '')).join('');
	const closing = kept(crossing.map(pair => pair.closing).reverse());
	const opening = kept(crossing.map(pair => pair.opening));
	const isAfterOpening = crossing.some(pair => pair.opening.to === cut.from);
	const between = [closing, opening].filter(Boolean).join(' ');
	return [replaceRange(withSpareSpace(text, content, cut, {closing, opening, isAfterOpening}), between)];
}

/** The space that would be left doubled, or against a mark or a comma, goes too. */
function withSpareSpace(
	text: string,
	content: Range,
	{from, to}: Range,
	marks: {closing: string; opening: string; isAfterOpening: boolean},
): Range {
	const [before, after] = [text.slice(content.from, from), text.slice(to, content.to)];
	const spaceBefore = /(?:[ \t]*\n[ \t>]*|[ \t]+)$/.exec(before.slice(-200))?.[0] ?? '';
	const spaceAfter = /^(?:[ \t]*\n[ \t>]*|[ \t]+)/.exec(after)?.[0] ?? '';
	const startsLine = spaceBefore.includes('\n') && !spaceAfter.includes('\n') && spaceAfter !== '';
	const takesAfter = marks.opening !== '' || marks.isAfterOpening || startsLine || /^$|[([]$/.test(before.slice(-1));
	const takesBefore = marks.closing !== '' || (!takesAfter && /^$|^[\s.,;:!?)\]*_~`]/.test(after));
	return {from: from - (takesBefore ? spaceBefore.length : 0), to: to + (takesAfter ? spaceAfter.length : 0)};
}

function isEmptied(text: string, {content, kind}: Block, cuts: readonly Splice[]): boolean {
	if (cuts.length === 0) return false;
	const rest = spliceRange(text, content, cuts);
	const words = kind === 'code' ? rest.replace(/^\s*[`~]{3,}.*/gm, '') : rest.replace(/^\[[ x]\]/i, '');
	const label = isRuleLabel(labelOf(words)) ? labelOf(words) : '';
	return (kind === 'code' ? /^[\s>]*$/ : /^[\s.,;:|*_>—–。-]*$/).test(words.slice(label.length));
}

function isLeftBare({blocks, titleHeading}: Note, heading: Block, gone: ReadonlySet<Block>): boolean {
	if (heading.kind !== 'heading' || heading === titleHeading || gone.size === 0) return false;
	const under = blocks.filter(({headings}) => headings.includes(heading));
	return under.length > 0 && under.every(block => gone.has(block));
}
