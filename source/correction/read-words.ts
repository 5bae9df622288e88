import type {Language} from '../language/languages.ts';
import {tokenize} from '../language/tokenize.ts';
import type {Token} from '../language/tokens.ts';
import {entriesOf} from '../language/word-lists.ts';
import {memoizeText} from '../support/memoize.ts';

/** Code and the targets of links, which are read whole already, and then any run of characters that prose does not part. */
const markupOrRun = /`+[^`]+`+|\[\[[^\]]*\]\]|\]\([^)]*\)|([^\s`*"'“”‘’«»()[\]{}<>,;|—–\u3000-\ud7af\uff00-\uffef]+)/g;

const adverbsOf = memoizeText((language: Language) => new Set(entriesOf('presentAdverbs', [language])));

/** The words among which a value is looked for. A name such as `/plugin:ship-it` is one of them, and "now" is none. */
export function readWords(text: string, language: Language): Token[] {
	const marked = text.replace(markupOrRun, (found: string, run: string | undefined) => {
		const name = run?.replace(/[.:!?…]+$/, '') ?? '';
		const isName = /\p{L}/u.test(name) && /[^\p{L}\p{M}\p{N}_]/u.test(name) && !/^\W?\d/.test(name);
		return isName && tokenize(name, language)[0]?.text !== name ? `\`${name}\`${found.slice(name.length)}` : found;
	});
	return tokenize(marked, language).filter(
		({kind, text: word}) => kind !== 'word' || !adverbsOf(language).has(word.toLowerCase()),
	);
}
