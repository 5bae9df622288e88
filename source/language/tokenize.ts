import {foldName, stemOf} from '../support/file-names.ts';
import {memoizeText} from '../support/memoize.ts';
import {isAscii, oneLine} from '../support/text.ts';
import {splitCjk, splitKorean} from './cjk.ts';
import type {Language} from './languages.ts';
import {isCjk, vocabularies} from './languages.ts';
import {stemOfWord} from './stems.ts';
import {makeToken, type Token} from './tokens.ts';
import {entriesOf, exactPattern, mappingOf, splitList} from './word-lists.ts';
import type {Grammar} from './words/grammar.ts';

const letter = String.raw`[\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]`;
const chunkPattern = new RegExp(
	[
		'`+[^`]{1,2000}`+',
		String.raw`\[\[[^[\]\n]{1,500}\]\]`,
		String.raw`\]\([^()\s]{1,500}\)`,
		String.raw`https?://[^\s<>)\]]*[^\s<>)\].,;:!?"'*]`,
		String.raw`\[[ xX]\]`,
		String.raw`(?:(?<![^\s(])(?:--?|[+~.]?/|[.#@+]))?${letter}+(?:(?:['’./@-]|(?<=\d)[,:](?=\d))${letter}+){0,100}(?:\+\+|[#+](?!\w))?`,
		String.raw`[\u3040-\u30ff\u3400-\u9fff]+`,
		String.raw`[\uac00-\ud7af]+`,
		String.raw`[\ud800-\udbff][\udc00-\udfff]|~~|[<>!]=|[-=]>|<-| - |[^\s!"#'*./?@[\\\]^_\x60{}&‘’“”«»。「」…\ufe0f-]`,
	].join('|'),
	'g',
);

const numberWords = entriesOf('numberWords');
const contractedVerbs = mappingOf('contractedVerbs');
const contractedEnding = exactPattern('contractedEndings');
const nameLikeFunctionWord = exactPattern('namesLikeFunctionWords', '');

const readerOf = memoizeText((language: Language) => new ChunkReader(language));

export function tokenize(text: string, language: Language = 'en'): Token[] {
	const plain = isAscii(text) ? text : text.normalize('NFKC');
	const unwrapped = plain.includes('\n') ? plain.replace(/\n[ \t>]*/g, ' ') : plain;
	const tokens = readerOf(language).readEach(unwrapped.match(chunkPattern) ?? []);
	let isOpening = true;
	return tokens.map(token => {
		const inPlace = isOpening ? (token.asOpening ?? token) : token;
		isOpening = token.kind === 'symbol' || token.kind === 'stop' || (token.kind === 'comma' && token.text === ':');
		return inPlace;
	});
}

/** What a chunk of text is read as. */
type Reading = Token | readonly Token[];

class ChunkReader {
	readonly #language: Language;
	readonly #functionWords = new Map<string, keyof Grammar>();
	/** Most of a text is a few thousand words, which are found faster when they are not among all the identifiers. */
	readonly #knownWords = new Map<string, Reading>();
	readonly #knownMarkup = new Map<string, Reading>();

	constructor(language: Language) {
		this.#language = language;
		// Notes in these scripts are full of English, whose function words cannot clash with theirs.
		const borrowed: Partial<Grammar> = isCjk(language) || language === 'ru' ? vocabularies.en.grammar : {};
		for (const [kind, words] of [...Object.entries(borrowed), ...Object.entries(vocabularies[language].grammar)]) {
			for (const word of splitList(words)) this.#functionWords.set(word, kind as keyof Grammar);
		}
	}

	readEach(chunks: readonly string[]): Token[] {
		// This runs for every word of a KB, and `flatMap` takes three times as long.
		const tokens: Token[] = [];
		for (const chunk of chunks) {
			const reading = this.#read(chunk);
			if ('id' in reading) tokens.push(reading);
			else for (const token of reading) tokens.push(token);
		}
		return tokens;
	}

	#read(chunk: string): Reading {
		const known = chunk[0] === '`' || chunk[0] === '[' ? this.#knownMarkup : this.#knownWords;
		let tokens = known.get(chunk);
		if (!tokens) {
			tokens = this.#classify(chunk);
			known.set(chunk, tokens);
		}
		return tokens;
	}

	#classify(chunk: string): Reading {
		if (/^[a-z]+$/i.test(chunk)) return this.#word(chunk);
		if (chunk.startsWith('`')) return literal(oneLine(chunk.replaceAll('`', '')));
		if (chunk.startsWith('[[')) return this.#wikiLink(chunk.slice(2, -2));
		if (chunk.startsWith(']('))
			return /^(?!\w+:).*\.md(#|\)$)/.test(chunk.slice(2)) ? link(chunk.slice(2, -1)) : literal(chunk.slice(2, -1));
		if (/^[,、()]$/.test(chunk)) return makeToken(chunk, ',', 'comma');
		if (/^([;:—–]| - )$/.test(chunk)) return makeToken(chunk, ',', chunk === ':' ? 'comma' : 'stop');
		if (/^[\u3040-\u30ff\u3400-\u9fff]/.test(chunk)) return splitCjk(chunk).map(word => this.#word(word));
		if (/^[\uac00-\ud7af]/.test(chunk)) return splitKorean(chunk).map(word => this.#word(word));
		if (chunk.startsWith('[') || !/[\p{L}\p{N}]/u.test(chunk)) return makeToken(chunk, chunk.toLowerCase(), 'symbol');

		const bare = chunk.replace(/^_+|_+$/g, '');
		if (/^(e\.g|i\.e)$/i.test(bare)) return makeToken(bare, 'other', 'other');
		if (/^\d+(-\p{Ll}{2,})+$|^\p{L}+(-\p{L}+)+$/u.test(bare)) return this.readEach(bare.split('-'));
		if (/^\p{L}+['’]\p{L}+$/u.test(bare)) return this.readEach(spellOut(bare));
		if (/^[-+v]?\d/.test(bare))
			return makeToken(bare, bare.toLowerCase().replace(/^v|,(?=\d{3}(?!\d))/g, ''), 'number');
		return /^[\p{L}\p{M}]+$/u.test(bare) ? this.#word(bare) : literal(bare);
	}

	#wikiLink(inside: string): Reading {
		const [target = '', label] = inside.split('|');
		return label ? [...tokenize(label, this.#language), link(target)] : link(target);
	}

	#word(text: string): Token {
		const lower = text.toLowerCase();
		const key = stemOfWord(lower, this.#language);
		const kind = this.#functionWords.get(lower) ?? (this.#language === 'ko' ? this.#functionWords.get(key) : undefined);
		const isCapitalised = text !== lower;
		if (kind) {
			const token = makeToken(text, kind, kind);
			return nameLikeFunctionWord.test(text)
				? makeToken(text, key, 'name', text.length === 2 ? undefined : token)
				: token;
		}
		if (numberWords.includes(lower) && this.#language === 'en')
			return makeToken(text, String(numberWords.indexOf(lower)), 'number');
		if (/^[\u3040-\u309f]{1,3}$/.test(text)) return makeToken(text, 'other', 'other');

		const word = makeToken(text, key, 'word');
		if (/.\p{Lu}/u.test(text) || (/^[\u30a0-\u30ff]+$/.test(text) && text.length > 2))
			return makeToken(text, key, this.#language === 'ja' && !isCapitalised ? 'word' : 'name');
		if (!isCapitalised) return word;
		// German gives every noun a capital, and a script with no capitals keeps them for foreign names.
		if (this.#language === 'de') return word;
		return makeToken(text, key, 'name', isCjk(this.#language) ? undefined : word);
	}
}

/** "Can't" as "can" and "not". */
function spellOut(contraction: string): string[] {
	const [head = '', tail = ''] = contraction.split(/['’]/);
	if (/n['’]t$/i.test(contraction)) {
		const verb = head.slice(0, -1).toLowerCase();
		return [contractedVerbs.get(verb) ?? verb, 'not'];
	}
	if (tail === 'll') return [head, 'will'];
	return contractedEnding.test(tail) ? [head] : [head, tail];
}

function literal(text: string): Token {
	const lower = text.toLowerCase();
	if (/^\d[\d.]*$/.test(text)) return makeToken(text, text, 'number');
	return makeToken(text, /^[a-z]+$/.test(lower) ? stemOfWord(lower, 'en') : lower, 'code');
}

function link(target: string): Token {
	const name = foldName(stemOf(target.replace(/#.*/s, '')));
	return makeToken(target, `[[${name}]]`, 'link');
}
