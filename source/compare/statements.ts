import {detectLanguage} from '../language/detect-language.ts';
import type {Language} from '../language/languages.ts';
import {tokenize} from '../language/tokenize.ts';
import {countEntities, type Token} from '../language/tokens.ts';
import {anyOf} from '../language/word-lists.ts';
import {type Block, blockText} from '../note/blocks.ts';
import {type Claim, ruleLabelOf} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {currentTextOf, retiredRangesOf} from '../note/retired.ts';
import {memoize} from '../support/memoize.ts';
import {reading} from './thresholds.ts';

/** A claim with its words, which are read on first use. */
export class Statement {
	readonly claim: Claim;
	readonly #read: (claim: Claim) => readonly Token[];
	#tokens?: readonly Token[];
	#termIds?: readonly number[];
	#entityCount?: number;

	constructor(claim: Claim, read: (claim: Claim) => readonly Token[]) {
		this.claim = claim;
		this.#read = read;
	}

	get tokens(): readonly Token[] {
		this.#tokens ??= this.#read(this.claim);
		return this.#tokens;
	}

	/** The ids of its terms, each once and in order. */
	get termIds(): readonly number[] {
		this.#termIds ??= sortedIds(this.tokens);
		return this.#termIds;
	}

	get entityCount(): number {
		this.#entityCount ??= countEntities(this.tokens);
		return this.#entityCount;
	}
}

export const languageOf = memoize(
	(note: Note): Language | undefined =>
		note.entry?.language ??
		detectLanguage(
			`${note.fields.description ?? ''}\n${note.text.slice(note.bodyFrom, note.bodyFrom + reading.languageSampleLength)}`,
		),
);

export const statementsOf = memoize((note: Note): Statement[] => {
	const read = (claim: Claim): Token[] =>
		tokensOfClaim(withoutSources(note, withoutRetired(note, claim)), languageOf(note));
	return note.claims.map(claim => new Statement(claim, read));
});

/** The note's description, as a statement that points into its frontmatter. */
export const descriptionOf = memoize((note: Note): Statement | undefined => {
	const range = note.frontmatter?.entries.find(({key}) => key === 'description')?.valueRange;
	const text = note.fields.description;
	if (!range || !text) return undefined;
	const {from, to} = range;
	const block: Block = {
		from,
		to,
		kind: 'paragraph',
		content: range,
		group: range,
		isStep: false,
		level: 0,
		headings: [],
	};
	const read = (): Token[] => tokenize(text.includes('~~') ? currentTextOf(note, range) : text, languageOf(note));
	return new Statement({from, to, block, text}, read);
});

/** A note's description, and then the statements of its body that pass a test. */
export function statementsWithDescription(
	note: Note,
	isWanted: (statement: Statement) => boolean = () => true,
): Statement[] {
	const description = descriptionOf(note);
	const inBody = statementsOf(note).filter(isWanted);
	return description ? [description, ...inBody] : inBody;
}

/** The first thing that a note asserts, after any heading. */
export function headlineOf(note: Note): Statement | undefined {
	return statementsOf(note).find(isAssertion) ?? descriptionOf(note);
}

/** The words that say what a whole note is about. */
export const captionOf = memoize((note: Note): Token[] => {
	const title = note.titleHeading;
	const day = /\d{4}-\d\d-\d\d/.exec(note.stem)?.[0] ?? '';
	return [...tokenize(day), ...(descriptionOf(note)?.tokens ?? []), ...(title ? tokensOfBlock(note, title) : [])];
});

/** Prose or a table row, as against a heading, code or a comment. */
export function isAssertion({claim}: Statement): boolean {
	const {kind} = claim.block;
	return kind === 'paragraph' || kind === 'item' || kind === 'row';
}

export function termsOf(tokens: readonly Token[]): Token[] {
	return tokens.filter(token => token.isTerm);
}

export function sortedIds(tokens: readonly Token[]): number[] {
	// A sentence is short, so inserting beats sorting. A very long one is a pasted log.
	if (tokens.length > reading.maxTokensToInsert)
		return [...new Set(termsOf(tokens).map(({id}) => id))].sort((a, b) => a - b);
	const ids: number[] = [];
	for (const {id, isTerm} of tokens) {
		if (!isTerm || ids.includes(id)) continue;
		let place = ids.length;
		for (; place > 0 && (ids[place - 1] ?? 0) > id; place--) ids[place] = ids[place - 1] ?? 0;
		ids[place] = id;
	}
	// The copy is of the exact size. A KB has millions of these, and an array that grew keeps room to grow.
	return ids.slice();
}

export function keysOf(tokens: readonly Token[]): Set<string> {
	const keys = new Set<string>();
	for (const token of tokens) if (token.isTerm) keys.add(token.key);
	return keys;
}

/** The headings and lead-ins that a claim stands under, outermost first. The note's own title is not one of them. */
export function parentLabelsOf(note: Note, block: Block): Block[] {
	const leads: Block[] = [];
	for (let lead = block.lead; lead && leads.length < reading.maxListDepth; lead = lead.lead) leads.unshift(lead);
	return [...block.headings.filter(heading => heading !== note.titleHeading), ...leads];
}

/** Equal for two claims that stand under the same headings, lead-ins and table headers. */
export function parentLabelsKey(note: Note, block: Block): string {
	return parentLabelsOf(note, block)
		.filter(outer => !isGenericLabel(note, outer))
		.map(outer => labelKey(note, outer))
		.join('/');
}

/** Equal for two headings or lead-ins that differ only in case, markup or inflection. */
export function labelKey(note: Note, block: Block): string {
	return (
		tokensOfBlock(note, block)
			.filter(({isTerm, kind}) => isTerm || ['negation', 'symbol', 'link', 'only', 'must', 'may'].includes(kind))
			.map(({key}) => key)
			.join(' ') || blockText(note.text, block)
	);
}

const genericLabel = new RegExp(String.raw`^\W*(?:${anyOf('ruleLabels')}|${anyOf('genericHeadings')})\W*$`, 'i');

/** A heading or lead-in that could stand over anything. */
export function isGenericLabel(note: Note, block: Block): boolean {
	return genericLabel.test(blockText(note.text, block));
}

export function tokensOfBlock(note: Note, block: Block): Token[] {
	return tokenize(blockText(note.text, block), languageOf(note));
}

export function tokensOfClaim(claim: Claim, language: Language | undefined): Token[] {
	return tokenize(wordsOf(claim), language);
}

function withoutRetired(note: Note, claim: Claim): Claim {
	return retiredRangesOf(note).length === 0 ? claim : {...claim, text: currentTextOf(note, claim)};
}

/** Codex ends each bullet with the tasks that it was learnt in, whose numbers are no values. */
function withoutSources({entry}: Note, claim: Claim): Claim {
	return entry && claim.text.includes('[Task ') ? {...claim, text: claim.text.replace(/\[Task \d+\]/g, '')} : claim;
}

function wordsOf({text, block}: Claim): string {
	if (block.kind === 'code') return text.replace(/^[`~]{3,}.*|`/gm, ' ');
	// A pointer to another note asserts nothing but its link.
	const pointer = /^(Related:|See also:?|Updated in) (?=\[)/.exec(text);
	if (pointer) return text.slice(pointer[0].length);
	return text.slice(ruleLabelOf(text).length);
}
