// Synonyms and antonyms, which tell a changed fact from a rewording.
import {addTo} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {keySet, type Token} from './tokens.ts';
import {entriesOf} from './word-lists.ts';

const oppositesByKey = new Map<string, ReadonlySet<string>[]>();
for (const pair of entriesOf('opposites')) {
	const [left, right] = pair.split(' / ').map(side => new Set([...keySet(side.split(' ')), ...side.split(' ')]));
	if (!left || !right) continue;
	for (const key of left) addTo(oppositesByKey, key, right);
	for (const key of right) addTo(oppositesByKey, key, left);
}

const synonymsByKey = new Map<string, ReadonlySet<string>[]>();
for (const entry of entriesOf('synonyms')) {
	const group = keySet(entry.split(' '));
	for (const key of group) addTo(synonymsByKey, key, group);
}

export function areOpposites(a: Token, b: Token): boolean {
	return oppose(splitPrefix(a), splitPrefix(b));
}

/** The first of some words that has an opposite among others, and that opposite. */
export function findOppositePair(words: readonly Token[], others: readonly Token[]): [Token, Token] | undefined {
	const theirs = others.map(splitPrefix);
	for (const word of words) {
		const mine = splitPrefix(word);
		const opposite = theirs.find(other => oppose(mine, other));
		if (opposite) return [word, opposite.token];
	}
	return undefined;
}

function oppose(mine: PrefixedWord, theirs: PrefixedWord): boolean {
	if (mine.opposites.some(side => side.has(theirs.token.key) || side.has(theirs.word))) return true;
	if (mine.prefix === '' && theirs.prefix === '') return false;
	const swapsPrefix =
		mine.root === theirs.root &&
		(mine.prefix === 'ex') !== (theirs.prefix === 'ex') &&
		/i[nm]/.test(mine.prefix + theirs.prefix);
	return swapsPrefix || negates(mine, theirs) || negates(theirs, mine);
}

function negates(negative: PrefixedWord, plain: PrefixedWord): boolean {
	return negative.root === plain.word && negative.prefix !== '' && negative.prefix !== 'ex';
}

type PrefixedWord = {
	readonly token: Token;
	readonly word: string;
	readonly prefix: string;
	readonly root: string;
	readonly opposites: readonly ReadonlySet<string>[];
};

const splitPrefix = memoize((token: Token): PrefixedWord => {
	const word = token.text.toLowerCase();
	const prefix = /^(?:un|dis|non|in|im|des?|ex)(?=.{4})/.exec(word)?.[0] ?? '';
	return {
		token,
		word,
		prefix,
		root: word.slice(prefix.length),
		opposites: oppositesByKey.get(token.key) ?? oppositesByKey.get(word) ?? [],
	};
});

export function areSynonyms(a: Token, b: Token): boolean {
	return a.kind === 'word' && b.kind === 'word' && (synonymsByKey.get(a.key)?.some(group => group.has(b.key)) ?? false);
}
