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
	const mine = splitPrefix(a);
	const theirs = splitPrefix(b);
	const isListed = mine.opposites.some(side => side.has(b.key) || side.has(theirs.word));
	const swapsPrefix =
		mine.root === theirs.root &&
		(mine.prefix === 'ex') !== (theirs.prefix === 'ex') &&
		/i[nm]/.test(mine.prefix + theirs.prefix);
	const negates = (negative: PrefixedWord, plain: PrefixedWord): boolean =>
		negative.root === plain.word && negative.prefix !== '' && negative.prefix !== 'ex';
	return isListed || swapsPrefix || negates(mine, theirs) || negates(theirs, mine);
}

type PrefixedWord = {
	readonly word: string;
	readonly prefix: string;
	readonly root: string;
	readonly opposites: readonly ReadonlySet<string>[];
};

const splitPrefix = memoize(({text, key}: Token): PrefixedWord => {
	const word = text.toLowerCase();
	const prefix = /^(?:un|dis|non|in|im|des?|ex)(?=.{4})/.exec(word)?.[0] ?? '';
	return {
		word,
		prefix,
		root: word.slice(prefix.length),
		opposites: oppositesByKey.get(key) ?? oppositesByKey.get(word) ?? [],
	};
});

export function areSynonyms(a: Token, b: Token): boolean {
	return a.kind === 'word' && b.kind === 'word' && (synonymsByKey.get(a.key)?.some(group => group.has(b.key)) ?? false);
}
