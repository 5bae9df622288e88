import {hasDisclaimer} from '../../compare/duplicates/descriptions.ts';
import {
	descriptionOf,
	isAssertion,
	keysOf,
	languageOf,
	type Statement,
	statementsOf,
	tokensOfBlock,
} from '../../compare/statements.ts';
import {holdsDisclaimer} from '../../language/disclaimers.ts';
import {tokenize} from '../../language/tokenize.ts';
import {keySetOf} from '../../language/tokens.ts';
import {anyOf, wordPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {type Range, rangeAt} from '../../note/splice.ts';
import {countShared, groupBy, uniqueBy} from '../../support/collections.ts';
import {isDefinition, isPointer} from '../shared/passages.ts';
import {refersBack} from '../shared/references.ts';

/** A section or a bullet that could be a note of its own. */
export type Part = Range & {readonly heading?: Block; readonly statements: readonly Statement[]};

/** `isPlain` means that the note has no subject of its own which its parts might need. */
export type Division = {
	readonly parts: readonly Part[];
	readonly pointers: readonly Statement[];
	readonly isPlain: boolean;
	/** Its title or description has words that no part has, such as "staging" in "Various staging notes". */
	readonly hasOwnWords: boolean;
};

const maxParts = 12;

const facet = new RegExp(String.raw`^\W*(?:${anyOf('facetHeadings')}|\d)\b`, 'i');
const crossReference = wordPattern('crossReferences');

const mixedBag = keySetOf('mixedBagWords');
const vagueWords = keySetOf('vagueTitleWords');

/** The parts of a note, if they are about unrelated things. A rule, a procedure and a table are each one fact. */
export function divide(note: Note): Division | undefined {
	const ranges = sectionsOf(note) ?? bulletsOf(note);
	if (!ranges || ranges.length < 2 || ranges.length > maxParts) return undefined;
	// Apart from a title such as "Things to avoid", each part would say the opposite.
	if (hasDisclaimer(note) || holdsDisclaimer(note.title)) return undefined;
	// A link to a heading of the same note would lead nowhere.
	if (/\[\[#|\]\(#/.test(note.body)) return undefined;
	const statements = statementsOf(note).filter(
		({claim: {block}}) => block !== note.titleHeading && !isDefinition(note, block),
	);
	const pointers = statements.filter(({claim}) => isPointer(note, claim.block));
	const byRange = groupBy(
		statements.filter(statement => !pointers.includes(statement)),
		({claim}) => rangeAt(ranges, claim.from),
	);
	// Text outside the parts, such as an introduction or a closing Why, speaks for all of them.
	if (byRange.has(undefined)) return undefined;

	const parts: Part[] = ranges.map(range => ({...range, statements: byRange.get(range) ?? []}));
	const keys = parts.map(part =>
		keysOf(part.statements.flatMap(({tokens}) => tokens.filter(({kind}) => kind !== 'number'))),
	);
	const areUnrelated = keys.every((own, index) =>
		keys.slice(0, index).every(other => countShared(own, other) <= Math.min(own.size, other.size) / 10),
	);
	if (!areUnrelated || !parts.every(part => standsAlone(note, part))) return undefined;

	const leftOver = findCaptionWords(note).filter(key => !mixedBag.has(key) && !keys.some(own => own.has(key)));
	// Without a grammar, dream cannot see that a part refers to the one before it.
	const isPlain = hasNoSubject(note, keys) && languageOf(note) !== undefined;
	return isPlain || parts[0]?.heading ? {parts, pointers, isPlain, hasOwnWords: leftOver.length > 0} : undefined;
}

function sectionsOf(note: Note): (Range & {heading: Block})[] | undefined {
	const title = note.titleHeading;
	const headings = note.blocks.filter(
		block => block.kind === 'heading' && block !== title && block.headings.every(outer => outer === title),
	);
	return headings.length === 0
		? undefined
		: headings.map((heading, index) => ({
				heading,
				from: heading.from,
				to: headings[index + 1]?.from ?? note.text.length,
			}));
}

function bulletsOf(note: Note): Range[] | undefined {
	const opensWithList = note.blocks.find(({kind}) => kind !== 'heading')?.kind === 'item';
	if (!opensWithList || note.blocks.some(({isStep}) => isStep)) return undefined;
	return uniqueBy(
		note.blocks.flatMap(({item}) => item ?? []),
		({from}) => from,
	);
}

function standsAlone(note: Note, {heading, statements}: Part): boolean {
	const opening = statements.find(isAssertion);
	if (!opening || (heading && facet.test(blockText(note.text, heading)))) return false;
	const label = labelOf(opening.claim.text);
	const leansOnAnother =
		(label ? isRuleLabel(label) : refersBack(note, opening.claim.block)) ||
		(heading !== undefined && refersBack(note, heading)) ||
		/^\[[ x]\]/i.test(opening.claim.text);
	const looksAround = statements.some(({claim}) => crossReference.test(claim.text));
	return !leansOnAnother && !looksAround && keysOf(statements.flatMap(({tokens}) => tokens)).size >= 3;
}

function findCaptionWords(note: Note): string[] {
	const tokens = [...tokenize(note.title), ...(descriptionOf(note)?.tokens ?? [])];
	return [...keysOf(tokens.filter(({kind}) => kind !== 'number'))].filter(key => !vagueWords.has(key));
}

/** Its name and description call it a mixed bag, or only list what its parts are about. */
function hasNoSubject(note: Note, partKeys: readonly ReadonlySet<string>[]): boolean {
	const caption = findCaptionWords(note);
	const heading = note.titleHeading ? [...keysOf(tokensOfBlock(note, note.titleHeading))] : [];
	if (heading.some(key => !vagueWords.has(key) && !mixedBag.has(key) && !partKeys.some(keys => keys.has(key))))
		return false;
	if (caption.length === 0 || caption.some(key => mixedBag.has(key))) return true;
	const namedParts = partKeys.filter(keys => caption.some(key => keys.has(key)));
	const leftOver = caption.filter(key => !partKeys.some(keys => keys.has(key)));
	return namedParts.length >= Math.max(2, partKeys.length - 1) && leftOver.length < caption.length / 2;
}
