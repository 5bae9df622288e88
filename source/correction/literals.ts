import {escapeRegExp, oneLine} from '../support/text.ts';

const candidate =
	/`[^`]+`|https?:\/\/[^\s<>)\]]*[\w/]|[\p{LC}\p{M}\p{N}]+(?:(?:[./:@_]|(?<=\d),(?=\d))[\p{LC}\p{M}\p{N}]+)*/gu;

const sentenceStart = /(?:^|[.!?:|—–[(]|\n\s*(?:[-*+#>]+|\d+\.))[\s*_~"'“>-]*$/;

/** The code spans, words with a digit, paths, URLs and capitalised words that open no sentence. `before` precedes the text. */
export function literalsIn(text: string, before = ''): string[] {
	return [...text.matchAll(candidate)].flatMap(({0: word, index}) => {
		if (word.startsWith('`')) return oneLine(word.slice(1, -1));
		const isName = /^\p{Lu}./u.test(word) && !sentenceStart.test((before + text.slice(0, index)).slice(-20));
		return isName || /[\p{Nd}/_]|\.\w\w|.\p{Lu}/u.test(word) ? word : [];
	});
}

/** Matches a value as a whole, in any letter case and however it is wrapped. */
export function patternOfValue(value: string): RegExp {
	const words = escapeRegExp(value.normalize('NFC')).replace(/\s+/g, String.raw`[\s>]+`);
	// A number may have a unit or a "v" against it, as in 10MB and v2.
	const start = /^\d/.test(value)
		? String.raw`(?<!\d|\d[.,])`
		: /^[\p{LC}]/u.test(value)
			? String.raw`(?<![\p{LC}\d])`
			: '';
	const end = /\d$/.test(value) ? String.raw`(?!\d|[.,]\d)` : /\p{LC}$/u.test(value) ? String.raw`(?![\p{LC}\d])` : '';
	return new RegExp(start + words + end, 'giu');
}

export function holdsValue(text: string, value: string): boolean {
	return text.normalize('NFC').search(patternOfValue(value)) !== -1;
}
