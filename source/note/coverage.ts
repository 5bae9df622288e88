// What a stage may treat as said already. The loss check does not use this, and tests the outcome in its own way.
import {addTo, groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {type Block, blockText} from './blocks.ts';
import {type Claim, labelOf} from './claims.ts';
import type {Note} from './note.ts';

const codeOrEmphasis = /`[^`]*`|(?<![^\s("'])(\*{1,2}|_)(?=[\p{L}\p{N}])([^*_`]{1,500}?)(?<=\S)\1(?=[\s).,;:!?"']|$)/gu;

/** The stars of a glob and of code stay. */
export function withoutEmphasis(text: string): string {
	return text.replace(codeOrEmphasis, (code, _mark, emphasised?: string) => emphasised ?? code);
}

/** Equal for two texts that differ only in spacing, emphasis, closing punctuation and the case of the first letter. */
export function wordingOf(text: string): string {
	return withoutEmphasis(text.normalize('NFC').replace(/\n[ \t>]*/g, ' '))
		.replace(/`[^`]*`|\s+/g, match => (match.startsWith('`') ? match : ' '))
		.trim()
		.replace(/(?<=[^\s.])[.!:;。！：]$/, '')
		.replace(/^\p{Lu}/u, letter => letter.toLowerCase());
}

/**
 * The heading that only names a note. A lone `##` may be a section whose words matter, such as "Rejected ideas", so it
 * counts only when the rest of the note has all of its words.
 */
export const namingHeadingOf = memoize((note: Note): Block | undefined => {
	const title = note.titleHeading;
	if (!title || title.level === 1) return title;
	const rest = `${note.stem} ${note.text.slice(0, title.from)} ${note.text.slice(title.to)}`.toLowerCase();
	const words = blockText(note.text, title).toLowerCase().split(' ');
	return words.every(word => rest.includes(word)) ? title : undefined;
});

/** The headings over a block, and the block itself if it is one, without the note's name. */
export function headingsOf(note: Note, block: Block): Block[] {
	const own = block.kind === 'heading' ? [block] : [];
	return [...block.headings, ...own].filter(heading => heading !== namingHeadingOf(note));
}

/** Equal for two claims, of any notes, when each covers the other. */
export function coverKeyOf(note: Note, claim: Claim): string {
	return coverKeysOf(note)(claim.block).get(claim) ?? '';
}

/** Where a note says all of some claims of another, one directly after the other. Each place is its first claim's. */
export function findCovering(keeper: Note, note: Note, claims: readonly Claim[]): number[] {
	const keys = claims.map(claim => coverKeyOf(note, claim));
	const isAt = (start: number): boolean =>
		keys.every((key, offset) => {
			const kept = keeper.claims[start + offset];
			return kept !== undefined && coverKeyOf(keeper, kept) === key;
		});
	return (claimIndexesOf(keeper).get(keys[0] ?? '') ?? []).slice(0, maxClaimIndexes).filter(isAt);
}

/** Whether `keeper` holds each paragraph, item, row and code block of a note, whole and under the same headings. */
export function isCoveredBy(note: Note, keeper: Note, wanted = note.claims): boolean {
	const claims = wanted.filter(({block}) => block !== namingHeadingOf(note));
	const blocks = [...groupBy(claims, ({block}) => block).values()];
	return blocks.length > 0 && blocks.every(own => findCovering(keeper, note, own).length > 0);
}

/** Keeps thousands of equal lines from costing their square. */
const maxClaimIndexes = 50;

const claimIndexesOf = memoize((note: Note) => {
	const places = new Map<string, number[]>();
	for (const [place, claim] of note.claims.entries()) addTo(places, coverKeyOf(note, claim), place);
	return places;
});

const coverKeysOf = memoize((note: Note) => {
	const claimsByBlock = groupBy(note.claims, claim => claim.block);
	const labelKeyOf = memoize(
		(outer: Block) => significantMarkupOf(note, outer) + wordingOf(blockText(note.text, outer)),
	);
	return memoize((block: Block) => {
		const context = [...blocksOver(note, block).map(labelKeyOf), significantMarkupOf(note, block)].join('\t');
		const isVerbatim = block.kind === 'code' || block.kind === 'html';
		const keys = new Map<Claim, string>();
		let label = '';
		for (const claim of claimsByBlock.get(block) ?? []) {
			const own = isVerbatim ? '' : labelOf(claim.text);
			label = own ? wordingOf(own) : label;
			keys.set(claim, [context, label, isVerbatim ? claim.text : wordingOf(claim.text.slice(own.length))].join('\n'));
		}
		return keys;
	});
});

/** The headings and lead-ins that bear on what a block says. */
function blocksOver(note: Note, block: Block): Block[] {
	const above = block.headings.filter(heading => heading !== namingHeadingOf(note));
	for (let {lead} = block; lead; lead = lead.lead) above.push(lead);
	return above;
}

/** A step's number, a quotation's `>`, struck-out text and being a heading all change what the same words say. */
function significantMarkupOf({text}: Note, {from, content, kind}: Block): string {
	const marker = kind === 'heading' ? '#' : text.slice(from, content.from).replace(/[^\d>]/g, '');
	return text.slice(content.from, content.to).includes('~~') ? `${marker}~` : marker;
}
