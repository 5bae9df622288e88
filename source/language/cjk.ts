import {lazy} from '../support/memoize.ts';

const segmenter = lazy(() => new Intl.Segmenter('ja', {granularity: 'word'}));

// The segmenter takes quadratic time on Node 20, so it only ever sees short runs.
const maxRunLength = 200;

const chineseNegation =
	/^(?!不同|不过|不仅|不断|非常|未来|无论|别人|别名|无线)(?:不再|不要|不能|没有|[不没沒别勿无無未非])(?=.)/;

/** Splits Chinese or Japanese, which have no spaces, into words. A negation always comes out as a word of its own. */
export function splitCjk(run: string): string[] {
	const pieces = run.split(/(なければならない|なかった|ません|ない)/).flatMap((piece, index) => {
		if (index % 2 === 1) return piece.startsWith('なければ') ? '必須' : piece;
		const words: string[] = [];
		for (let from = 0; from < piece.length; from += maxRunLength) {
			for (const {segment} of segmenter().segment(piece.slice(from, from + maxRunLength))) words.push(segment);
		}
		return words;
	});
	return pieces.flatMap(word => {
		const negation = chineseNegation.exec(word)?.[0];
		return negation && !/^(不再|不要|不能|没有)$/.test(word) ? [negation, word.slice(negation.length)] : word;
	});
}

/** Korean joins a negation to its ending, as in 않는다 and 없습니다. */
export function splitKorean(word: string): string[] {
	const negation = /않|없|아니|금지|^못|^말(?=[고아것라])/.exec(word);
	if (negation) return [word.slice(0, negation.index), negation[0]].filter(Boolean);
	return /^마(세요|십시오|라)?$/.test(word) ? ['말'] : [word];
}
