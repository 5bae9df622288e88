import type {Claim} from '../../source/note/claims.ts';
import {wordingOf} from '../../source/note/coverage.ts';
import {withoutLinkMarkup} from '../../source/note/links.ts';
import type {Note} from '../../source/note/note.ts';
import type {Removal} from '../../source/pass/proposal.ts';
import {maskSecrets} from '../../source/secrets/secrets.ts';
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
export function mergeLines(
	originals: readonly Note[],
	merged: Note,
	removes: readonly Removal[],
	width: number,
): Line[] {
	const [sources, result] = [originals.map(masked), masked(merged)];
	const folded = foldedLines(originals, removes, width);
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
		const letters = held.flatMap((wordings, index) => (wordings.has(sentenceOf(claim)) ? letterOf(index) : []));
		const lead = gutter(letters.length > 0 ? letters : [span('new', 'good')]);
		const texts = claim.block.kind === 'code' ? claim.text.split(/\r?\n/) : [oneLine(claim.text)];
		return texts.flatMap(text =>
			wrap([span(text, claim.block.kind === 'heading' ? 'strong' : 'plain')], width, lead, gutter([])),
		);
	});
}

function foldedLines(sources: readonly Note[], removes: readonly Removal[], width: number): Line[] {
	return removes.flatMap(({text, keptAs}) => {
		if (keptAs === undefined) return [];
		const letters = sources.flatMap((note, index) => (note.text.includes(text) ? letterOf(index) : []));
		return [
			...wrap([span(oneLine(maskSecrets(text)), 'bad')], width, gutter(letters), gutter([])),
			...wrap([span(`kept as: ${oneLine(maskSecrets(keptAs))}`, 'muted')], width, gutter([]), gutter([])),
		];
	});
}

function gutter(letters: Line): Line {
	return [...fitTo(letters, 3), span('│ ', 'muted')];
}

function wordingsIn({claims}: Note): Set<string> {
	return new Set(claims.map(sentenceOf));
}

/** A sentence is still the same one when its link has followed the merge. */
function sentenceOf({text}: Claim): string {
	return wordingOf(withoutLinkMarkup(text));
}
