// Finds, with no model, the passages that speak of the same thing as the owner's sentence.

import {splitIdentifier} from '../compare/neighbours/profile.ts';
import {keysOf, languageOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import type {Language} from '../language/languages.ts';
import {tokenize} from '../language/tokenize.ts';
import type {Token} from '../language/tokens.ts';
import type {Note} from '../note/note.ts';
import {rangeAt} from '../note/splice.ts';
import {groupBy, sumBy} from '../support/collections.ts';
import {memoize, memoizeText} from '../support/memoize.ts';
import {type Passage, passagesIn} from './passages.ts';

/** A passage, with its words and those of the sentence as its note's language reads them. */
export type Match = {
	readonly passage: Passage;
	readonly tokens: readonly Token[];
	readonly sentence: readonly Token[];
	/** The note that it is about, which for a line of an index is the one that it lists. */
	readonly subject: Note;
	readonly score: number;
	/** How many of the sentence's words it has. */
	readonly shared: number;
};

/** A long passage shares words by chance. */
const lengthPenalty = 0.3;

/** What a passage counts for when a better one stands in its paragraph, which the owner then sees anyway. */
const repeatWeight = 0.6;

/** Every passage that shares a word with the sentence, best first. A rare word counts for more. */
export function rankPassages(draft: Draft, sentence: string): Match[] {
	const readSentence = memoizeText((language: Language) => tokenize(sentence, language));
	const all = passagesIn(draft).map(passage => {
		const language = languageOf(passage.note) ?? 'en';
		const tokens = tokenize(passage.text, language);
		return {passage, tokens, sentence: readSentence(language), subject: subjectOf(draft, passage)};
	});
	const holders = groupBy(
		all.flatMap(({tokens}) => [...searchKeysOf(tokens)]),
		key => key,
	);
	const rarityOf = (key: string): number => Math.log(1 + all.length / (holders.get(key)?.length ?? 1));
	const matches = all.flatMap(each => {
		const keys = searchKeysOf(each.tokens);
		const shared = [...searchKeysOf(each.sentence)].filter(key => keys.has(key));
		if (shared.length === 0) return [];
		const headingKeys = headingKeysOf(each.passage);
		const inHeadings = [...searchKeysOf(each.sentence)].filter(key => !keys.has(key) && headingKeys.has(key));
		const rarity = sumBy(shared, rarityOf) + sumBy(inHeadings, rarityOf);
		return {...each, shared: shared.length, score: rarity / (keys.size + 1) ** lengthPenalty};
	});

	const byParagraph = groupBy(
		matches.sort(bestFirst),
		({passage}) => rangeAt(passage.note.blocks, passage.from) ?? passage,
	);
	return [...byParagraph.values()]
		.flatMap(own => own.map((match, place) => (place === 0 ? match : {...match, score: match.score * repeatWeight})))
		.sort(bestFirst);
}

/** The keys of some terms, and of the words inside their identifiers and paths. */
export const searchKeysOf = memoize((tokens: readonly Token[]) =>
	keysOf(tokens.flatMap(token => (token.kind === 'code' ? [token, ...splitIdentifier(token)] : token))),
);

/** An entry's headings may be all that says whom it is about. */
function headingKeysOf({entry}: Passage): ReadonlySet<string> {
	return keysOf(entry ? tokenize(entry.text.slice(0, entry.bodyFrom), languageOf(entry)) : []);
}

function bestFirst(a: Match, b: Match): number {
	return b.score - a.score;
}

export function subjectOf({resolver}: Draft, {note, from, to}: Passage): Note {
	const link = note.role === 'index' && note.links.find(each => each.from >= from && each.to <= to);
	return (link && resolver.noteAt(link, note.path)) || note;
}
