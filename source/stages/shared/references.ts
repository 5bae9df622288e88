// Whether a block speaks of the text before or after it, and so would say something else by itself.
import {isGeneralSubject} from '../../compare/contrasts/roles.ts';
import {languageOf} from '../../compare/statements.ts';
import {detectLanguage} from '../../language/detect-language.ts';
import {tokenize} from '../../language/tokenize.ts';
import {hasKind, type Token} from '../../language/tokens.ts';
import {anyOf, entriesOf, exactPattern, wordPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';

const connectives = new Set(entriesOf('connectives'));
const afterthought = new RegExp(String.raw`^\W{0,2}${anyOf('afterthoughtLabels')}\W{0,2}[:：]`, 'i');
const backReference = new RegExp(String.raw`(?<!\p{L})${anyOf('backReferences')}(?!\p{L})`, 'iu');
const crossReference = exactPattern('crossReferences');
const forwardReference = wordPattern('forwardReferences');

/** What ties a block to another stands in this many characters at its start. */
const maxOpeningLength = 200;

/** Whether a block opens with a label, a pronoun or a word such as "except", and so needs the one before it. */
export function refersBack(note: Note, block: Block): boolean {
	const text = openingOf(note, block);
	if (labelOf(text) !== '' || text.startsWith('(') || plainlyRefersBack(note, block)) return true;
	const tokens = tokensOf(note, text);
	const [first, second] = tokens;
	const isBareAnswer = first?.kind === 'negation' && (!second || second.kind === 'comma');
	const joinsOn = ['and', 'or', 'also'].includes(first?.kind ?? '');
	// In "Restart it nightly" the sentence has named nothing that "it" could mean.
	const pronoun = tokens.findIndex(
		({kind, text: word}, place) =>
			kind === 'it' || word === 'above' || (word === 'there' && tokens[place + 1]?.kind !== 'is'),
	);
	return (
		isBareAnswer || joinsOn || (pronoun !== -1 && tokens.slice(0, pronoun).filter(({isTerm}) => isTerm).length < 2)
	);
}

/** The narrower test, for a bullet, which is more often meant to stand alone: "It is slow", "Only on Fridays", "Reason: …". */
export function plainlyRefersBack(note: Note, block: Block): boolean {
	const text = openingOf(note, block);
	const [first, second] = tokensOf(note, text);
	if (!first) return false;
	const isPointer = first.kind === 'it' || first.kind === 'because' || connectives.has(first.text.toLowerCase());
	const isLimit = ['only', 'negation'].includes(first.kind) && ['for', 'in', 'if'].includes(second?.kind ?? '');
	return isPointer || isLimit || afterthought.test(text) || backReference.test(text);
}

/** The widest test: a word anywhere in the first sentence may stand for something said before, as in "Ask before doing so". */
export function mayReferBack(note: Note, block: Block): boolean {
	const tokens = tokensOf(
		note,
		openingOf(note, block)
			.split(/(?<=[.!?。！？])\s/, 1)
			.join(),
	);
	// In "The user takes their coffee black" the sentence has its own subject to point at.
	const isAboutOwner = tokens.slice(0, 2).some(isGeneralSubject);
	const points = ({kind, text}: Token, place: number): boolean => {
		const next = tokens[place + 1];
		const endsClause = !next || hasKind([next], 'comma', 'stop');
		if (kind === 'it') return endsClause || !(isAboutOwner || hasKind([next], 'the', 'a'));
		if (kind === 'because') return endsClause || /^d(?:o|oes|oing|id|one)$/i.test(tokens[place - 1]?.text ?? '');
		if (text === 'there') return next?.kind !== 'is';
		return endsClause && (kind === 'also' || connectives.has(text) || crossReference.test(text));
	};
	return plainlyRefersBack(note, block) || hasKind(tokens.slice(0, 1), 'and', 'or', 'also') || tokens.some(points);
}

/** Whether a block heads all that follows it: a line in bold, a callout, a tag that stays open, or "The following are myths". */
export function headsWhatFollows(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	if (block.kind === 'html')
		return (
			/^<(?:details|div|section|aside|blockquote|del|s)\b/i.test(text) &&
			!/<\/(?:details|div|section|aside|blockquote|del|s)>$/i.test(text)
		);
	if (block.kind !== 'paragraph' || block.item) return false;
	const pointsAhead = text.length < maxOpeningLength && !/[:：]\W*$|\d/.test(text) && forwardReference.test(text);
	return pointsAhead || /^\*\*[^*]+(?<![.!。])\*\*:?$|^\[!\w+\][^.!]*$/.test(text);
}

function openingOf(note: Note, block: Block): string {
	return blockText(note.text, block).slice(0, maxOpeningLength);
}

/** A file of captures may mix languages. */
function tokensOf(note: Note, text: string): Token[] {
	const own = detectLanguage(text);
	return tokenize(text, own && own !== 'en' ? own : languageOf(note)).filter(({kind}) => kind !== 'symbol');
}
