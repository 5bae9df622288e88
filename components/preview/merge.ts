import {CoverIndex, exactForm} from '../../source/compare/cover.ts';
import {statementsOf} from '../../source/compare/statements.ts';
import {type Claim, labelOf} from '../../source/note/claims.ts';
import {withoutLinkMarkup} from '../../source/note/links.ts';
import type {Note} from '../../source/note/note.ts';
import {oneLine, plural} from '../../source/support/text.ts';
import {fitTo, type Line, type Span, space, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {masked} from './masked.ts';

const sourceTones = ['accent', 'model', 'caution', 'good'] as const;

/** A, B, … Z, AA: the same letter for a note wherever it is shown. */
export function letterOf(index: number): Span {
	const letter = String.fromCharCode(65 + (index % 26)).repeat(Math.floor(index / 26) + 1);
	return span(letter, sourceTones[index % sourceTones.length]);
}

/** The notes that are merged, the sentences that go, and the result with the source of each sentence beside it. */
export function mergeLines(originals: readonly Note[], merged: Note, width: number): Line[] {
	const [sources, result] = [originals.map(masked), masked(merged)];
	const folded = foldedLines(sources, result, width);
	return [
		...sources.flatMap((note, index) => {
			const facts = `  ${plural(note.claims.length, 'claim')}, ${note.lastChanged}`;
			return wrap([span(note.origin), span(facts, 'muted')], width, [letterOf(index), space(1)]);
		}),
		[],
		...(folded.length > 0 ? [[span('Folded away', 'strong')], ...folded, []] : []),
		[span('The merged note', 'strong'), span(folded.length > 0 ? '' : '  keeps every sentence', 'muted')],
		...sentenceLines(sources, result, width),
	];
}

function sentenceLines(sources: readonly Note[], result: Note, width: number): Line[] {
	const held = sources.map(wordingsIn);
	return result.claims.flatMap(claim => {
		const letters = held.flatMap((wordings, index) => (wordings.has(wordingOf(claim)) ? letterOf(index) : []));
		const lead = gutter(letters.length > 0 ? letters : [span('new', 'good')]);
		const texts = claim.block.kind === 'code' ? claim.text.split(/\r?\n/) : [oneLine(claim.text)];
		return texts.flatMap(text =>
			wrap([span(text, claim.block.kind === 'heading' ? 'strong' : 'plain')], width, lead, gutter([])),
		);
	});
}

function foldedLines(sources: readonly Note[], result: Note, width: number): Line[] {
	const kept = wordingsIn(result);
	const keepers = new CoverIndex(statementsOf(result));
	return sources.flatMap((note, index) =>
		statementsOf(note).flatMap(statement => {
			if (kept.has(wordingOf(statement.claim))) return [];
			const isAlias = result.fields.aliases.includes(statement.claim.text);
			const keeper = isAlias ? 'an alias' : keepers.find(statement)?.claim.text;
			return [
				...wrap([span(oneLine(statement.claim.text), 'bad')], width, gutter([letterOf(index)]), gutter([])),
				...(keeper ? wrap([span(`kept as: ${oneLine(keeper)}`, 'muted')], width, gutter([]), gutter([])) : []),
			];
		}),
	);
}

function gutter(letters: Line): Line {
	return [...fitTo(letters, 3), span('│ ', 'muted')];
}

function wordingsIn({claims}: Note): Set<string> {
	return new Set(claims.map(wordingOf));
}

/** A sentence is still the same one when it has passed under another's label, or its link has followed the merge. */
function wordingOf(claim: Claim): string {
	const form = exactForm(claim);
	return withoutLinkMarkup(form.slice(labelOf(form).length) || form);
}
