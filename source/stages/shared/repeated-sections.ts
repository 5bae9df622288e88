import {tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import type {Trust} from '../../kb/layouts.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import {coverKeyOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {type Section, sectionsOf} from '../../note/sections.ts';
import {overlaps, type Range, rangeAt} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {groupBy, maxBy, unique} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {cachedIfEmpty} from '../../support/result-cache.ts';
import {plural, shorten} from '../../support/text.ts';

/** A section, and the one under the same headings that says all of it. */
export type Repeat = Section & {readonly original: Section};

/** In the order of the text. */
export const repeatedSectionsOf = cachedIfEmpty('repeated-sections', (note: Note): Repeat[] => {
	const sections = sectionsOf(note);
	const names = new Set(sections.map(({heading}) => blockText(note.text, heading).toLowerCase()));
	if (names.size === sections.length) return [];
	const claimsByBlock = groupBy(note.claims, ({block}) => block);
	const keyOf = memoize((block: Block) =>
		(claimsByBlock.get(block) ?? []).map(claim => coverKeyOf(note, claim)).join('\n'),
	);

	let repeats: Repeat[] = [];
	// Outer sections first, so that no original lies in one that goes.
	for (const level of [1, 2, 3, 4, 5, 6]) {
		const staying = sections.filter(({heading, from}) => heading.level === level && !rangeAt(repeats, from));
		const namesakes = [...groupBy(staying, ({heading}) => keyOf(heading)).values()];
		repeats = [...repeats, ...namesakes.flatMap(each => findRepeats(each, keyOf))].sort((a, b) => a.from - b.from);
	}
	return repeats.filter(repeat => !note.locked.some(locked => overlaps(locked, repeat)));
});

/** The repeats are not named as removed, so that the loss check must find their twins for itself. */
export function offerToDropSections(note: Note, trust: Trust, repeats = repeatedSectionsOf(note)): Offer[] {
	if (repeats.length === 0) return [];
	const titles = unique(repeats.map(({heading}) => `"${maskSecrets(blockText(note.text, heading))}"`));
	const copies: Range[] = unique(repeats.flatMap(repeat => [repeat.original, repeat]));
	const whole = (range: Range): string => maskSecrets(note.text.slice(range.from, range.to).trimEnd());
	return [
		{
			trust,
			notes: [note],
			topic: trust === 'safe' ? 'pasted sections' : 'sections',
			meta: {section: 'other', rule: 'duplicate', severity: 'warning'},
			summary: `drop ${plural(repeats.length, 'repeated section')} of ${note.origin}: ${shorten(titles.join(', '), 80)}`,
			reason: 'Another section under the same headings says all of it, word for word.',
			evidence: copies.map(range => ({...quote(note, range), text: whole(range)})),
			choices: [accept('Drop', [tidy(note, removeRanges(note.text, repeats))])],
		},
	];
}

/** Among sections of one name: the copies, and those that the longest has all of. */
function findRepeats(namesakes: readonly Section[], keyOf: (block: Block) => string): Repeat[] {
	const longest = maxBy(namesakes, ({blocks}) => blocks.length);
	if (!longest || namesakes.length === 1) return [];
	const places = new Map(longest.blocks.map((block, place) => [keyOf(block), place]));
	const isInLongest = (keys: readonly string[]): boolean =>
		keys.every((key, index) => (places.get(key) ?? -1) > (places.get(keys[index - 1] ?? '') ?? -1));
	const firsts = new Map([[longest.blocks.map(keyOf).join('\0'), longest]]);
	return namesakes.flatMap(section => {
		const keys = section.blocks.map(keyOf);
		const original = firsts.get(keys.join('\0')) ?? (isInLongest(keys) ? longest : section);
		firsts.set(keys.join('\0'), original);
		return original === section || keys.length === 1 ? [] : {...section, original};
	});
}
