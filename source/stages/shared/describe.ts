// Names, descriptions and tags for notes that have none. All of them are the note's own words, with secrets masked.
import {headlineOf, languageOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {tokenize} from '../../language/tokenize.ts';
import type {Token} from '../../language/tokens.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import {withoutEmphasis} from '../../note/coverage.ts';
import {withoutLinkMarkup} from '../../note/links.ts';
import {slugify} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {maskSecrets, redactionMark} from '../../secrets/secrets.ts';
import {unique} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {isAscii, shorten} from '../../support/text.ts';

/** What a note is about, in a line. */
export function gistOf(note: Note, length = 80): string {
	return shorten(wholeGistOf(note), length);
}

const wholeGistOf = memoize((note: Note) =>
	maskSecrets(withoutLinkMarkup(note.fields.description ?? note.fields.title ?? openingOf(note))),
);

/** A description for a note: its first sentence, without markup. */
export function openingOf(note: Note): string {
	const headline = headlineOf(note)?.claim;
	const sentence = maskSecrets(headline?.text ?? note.title);
	const words = isRuleLabel(labelOf(sentence)) ? sentence.slice(labelOf(sentence).length) : sentence;
	return (
		shorten(withoutEmphasis(withoutLinkMarkup(words)).replace(/(?<!\.)[.。:：]$/, ''), 140) ||
		maskSecrets(note.title) ||
		'Note'
	);
}

/** A few words for a file name. A negation stays, since a name without it would say the opposite. */
export function nameWordsOf(note: Note, text: string): string {
	const tokens = tokenize(text.replaceAll(redactionMark, ' '), languageOf(note));
	const words = tokens.filter(
		({kind, text: word}) =>
			kind === 'word' || kind === 'name' || kind === 'negation' || (kind === 'code' && /^[\w-]{2,20}$/.test(word)),
	);
	return (words.length > 0 ? words : tokens)
		.slice(0, 5)
		.map(token => token.text)
		.join(' ');
}

/** The KB's own tags that the note mentions, or else its most telling word. */
export function tagsFor(draft: Draft, note: Note): string[] {
	const text = maskSecrets(`${note.fields.description ?? ''}\n${note.body.slice(0, 2000)}`).replaceAll(
		redactionMark,
		' ',
	);
	const tokens = tokenize(text, languageOf(note)).filter(({isTerm}) => isTerm);
	const keys = new Set(tokens.map(({key}) => key));
	const known = knownTags(draft)
		.filter(({parts}) => parts.length > 0 && parts.every(({key}) => keys.has(key)))
		.map(({tag}) => tag);
	if (known.length > 0) return known.slice(0, 4);
	const telling =
		tokens.find(({kind}) => kind === 'name') ??
		tokens.find(({kind, text: word}) => kind === 'word' && (word.length > 3 || !isAscii(word)));
	return [slugify(telling?.text ?? note.fields.type)];
}

const knownTags = memoize(({kb, notes}: Draft): {tag: string; parts: Token[]}[] =>
	unique([...kb.settings.vocabulary, ...notes.flatMap(({fields}) => fields.tags)]).map(tag => ({
		tag,
		parts: tokenize(tag).filter(({isTerm}) => isTerm),
	})),
);
