// "Listens on port 8080" does not say what listens. The note's title, description, file name or folder does.

import {isEveryday} from '../../language/everyday.ts';
import {tokenize} from '../../language/tokenize.ts';
import {belongsTo, isLiteral, keySetOf, type Token} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import {folderOf, withoutTypePrefix} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {commonEnds} from '../claims/alignment.ts';
import type {MatchedClaims} from '../claims/match-claims.ts';
import {
	descriptionOf,
	isGenericLabel,
	keysOf,
	labelKey,
	languageOf,
	type Statement,
	statementsOf,
	tokensOfBlock,
} from '../statements.ts';
import {subjects} from '../thresholds.ts';

const generalSubject = exactPattern('generalSubjects');

/** The places where a note says what it is about. */
type Captions = Readonly<Record<'title' | 'description' | 'file' | 'folder', readonly Token[]>>;

/** A note's captions, and those of their words that the other note lacks and that are not the value in dispute. */
type Subject = {readonly captions: Captions; readonly ownWords: readonly Token[]};

/** Whether two claims that read as rivals are said of different things. */
export function haveDifferentSubjects(a: Note, b: Note, match: MatchedClaims): boolean {
	if (opensWithOwnName(match.a, match.contrast?.a, b) && opensWithOwnName(match.b, match.contrast?.b, a)) return true;
	const mine = subjectOf(a, match.a, b);
	const theirs = subjectOf(b, match.b, a);
	if (mine.ownWords.length === 0 || theirs.ownWords.length === 0) return false;
	const isTemplate = countShared(labelsOf(a), labelsOf(b)) >= subjects.minTemplateLabels;
	if (!isTemplate && namesItsSubject(match)) return false;
	if (a.stem === b.stem || areParallel(mine, theirs) || [mine, theirs].every(hasOwnName)) return true;

	const claimed = keysOf([...match.a.tokens, ...match.b.tokens]);
	const captionsOmitClaim = ({captions}: Subject): boolean =>
		countShared(keysOf(Object.values(captions).flat()), claimed) === 0;
	const statements = [match.a, match.b];
	return (
		isTemplate ||
		statements.every(isFragment) ||
		([mine, theirs].every(captionsOmitClaim) && !statements.some(isGeneral))
	);
}

function subjectOf(note: Note, statement: Statement, other: Note): Subject {
	const captions = captionsOf(note);
	const claimed = keysOf(statement.tokens);
	const ownWords = Object.values(captions)
		.flat()
		.filter(
			({key, text}) =>
				text.length > 1 && !claimed.has(key) && !keySetOf('pageWords').has(key) && !wordsOf(other).has(key),
		)
		.filter(({kind}) => kind === 'word' || kind === 'name' || kind === 'code');
	return {captions, ownWords};
}

const captionsOf = memoize((note: Note): Captions => {
	// In a file name, a word with a digit is more often a counter or a hash than a thing.
	const read = (name: string): Token[] =>
		tokenize(name.replace(/[/_.-]/g, ' '), languageOf(note)).filter(({text}) => !/\d/.test(text));
	return {
		title: note.titleHeading ? tokensOfBlock(note, note.titleHeading) : read(note.title),
		description: descriptionOf(note)?.tokens ?? [],
		file: read(withoutTypePrefix(note.stem, note.fields.type)),
		folder: read(folderOf(note.path)),
	};
});

const wordsOf = memoize((note: Note) =>
	keysOf([...Object.values(captionsOf(note)).flat(), ...statementsOf(note).flatMap(({tokens}) => tokens)]),
);

const labelsOf = memoize((note: Note): Set<string> => {
	const headings = note.blocks.filter(
		block => block.kind === 'heading' && block !== note.titleHeading && !isGenericLabel(note, block),
	);
	const labels = note.claims.map(({text}) => labelOf(text).trim() || (/^[\p{L} ]{2,20}: /u.exec(text)?.[0] ?? ''));
	return new Set([
		...headings.map(block => labelKey(note, block)),
		...labels.filter(label => label !== '' && !isRuleLabel(label)),
	]);
});

/** "Edge proxy" and "Media proxy" are two things. "Deploy target" and "Deploy host" may be two sides of one. */
function areParallel(mine: Subject, theirs: Subject): boolean {
	return (['title', 'description', 'file'] as const).some(place => {
		const [a, b] = [mine.captions[place], theirs.captions[place]];
		const {start, end} = commonEnds(a, b);
		const ending = keysOf(a.slice(a.length - end));
		const [onlyA, onlyB] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
		const isOwn = (words: readonly Token[], {ownWords}: Subject): boolean =>
			words.length <= subjects.maxWordsOfSubject &&
			words.some(word => ownWords.includes(word)) &&
			words.every(({isTerm}) => isTerm);
		// At the end of a caption, a subject is a name, or follows a word such as "for" or "service".
		const last = a[start - 1];
		const endsInSubject =
			last !== undefined &&
			([...onlyA, ...onlyB].every(({kind}) => kind === 'name') ||
				/^(for|of|:|—)$/.test(last.text) ||
				belongsTo(last, 'categoryNouns'));
		return isOwn(onlyA, mine) && isOwn(onlyB, theirs) && (ending.size > 0 || endsInSubject);
	});
}

function opensWithOwnName({tokens}: Statement, values: readonly Token[] = [], other: Note): boolean {
	return tokens
		.slice(0, subjects.openingTokens)
		.some(token => token.kind === 'name' && !values.includes(token) && !wordsOf(other).has(token.key));
}

function hasOwnName({captions, ownWords}: Subject): boolean {
	return ownWords.some(token => token.kind === 'name' && captions.description.includes(token));
}

/** Both claims give one name before the words in which they differ, or before their verb. */
function namesItsSubject({a, b}: MatchedClaims): boolean {
	const verb = a.tokens.findIndex(({kind}) => kind === 'is' || kind === 'was');
	const [first, second] = a.tokens;
	const hasShortSubject = verb > 0 && verb <= subjects.maxVerbPosition && second?.text !== ':';
	const opensWithName = hasShortSubject && first?.isTerm && !isEveryday(first) && !first.text.endsWith('s');
	const theirs = keysOf(b.tokens);
	return a.tokens
		.slice(0, verb === -1 ? subjects.openingTokens : verb)
		.some(
			token =>
				theirs.has(token.key) && (token.kind === 'name' || (token === first && (isLiteral(token) || opensWithName))),
		);
}

/** It has no subject: "Listens on port 8080", "Owned by Ana", "Port: 8080", "This service runs nightly". */
function isFragment({tokens: [first, second, third]}: Statement): boolean {
	const opensWithVerb =
		/[^s]s$|ed$/.test(first?.text ?? '') && ['in', 'by', 'to', 'the', 'a'].includes(second?.kind ?? '');
	return (
		opensWithVerb ||
		(first?.kind === 'use' && /s$/.test(first.text)) ||
		[second, third].some(token => token?.text === ':')
	);
}

/** It is about the owner or about no one thing, so no caption has to say which. */
function isGeneral({tokens}: Statement): boolean {
	const opening = tokens.slice(0, subjects.openingTokens);
	return opening.some(({kind, text}) => ['a', 'negation', 'always'].includes(kind) || generalSubject.test(text));
}
