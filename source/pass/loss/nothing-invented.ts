import {languageOf, tokensOfClaim} from '../../compare/statements.ts';
import {tokenize} from '../../compare/tokenize.ts';
import {isLiteral} from '../../compare/tokens.ts';
import type {Note} from '../../note/note.ts';
import {leavesOf} from '../../note/yaml.ts';
import {bareRedactionMark, redactionMark} from '../../secrets/secrets.ts';
import {oneLine} from '../../support/text.ts';
import {claimTextsOf, type Transition, type Violation} from './transition.ts';

/** Fields that hold dates, slugs and dream's own marks. */
const ownFields = /^(name|type|tags|source|pinned|created|updated|modified|timestamp|last_updated)$/;

/** In a longer input, one walk over its words and pieces spares most literals a search each. */
const mostToSearch = 20_000;

const numbers = /\d+(?:\.\d+)*/g;
const words = /[\w\u00c0-\uffff]+/g;
const codeSpans = /(?<=`)[^`]+/g;
const paths = /[^\s[\]()|"]+?(?=[.,;:]?(?:[\s[\]()|"]|$))/g;

/** Every literal in new text comes from the inputs. File names and redaction marks are dream's to make. */
export function checkLiterals(transition: Transition): Violation[] {
	const literals = newLiterals(transition).filter(({text}) => !text.includes(bareRedactionMark));
	if (literals.length === 0) return [];
	const {before, after, sources} = transition;
	const inputs = [...before.map(({text}) => text), ...sources, ...[...before, ...after].map(({path}) => path)];
	const invented = absentFrom(
		fold([...inputs, redactionMark].join('\n')),
		literals.map(({text}) => fold(text)),
	);
	return invented.size === 0 ? [] : literals.filter(({text}) => invented.has(fold(text)));
}

/** Each is a violation unless the inputs hold it. */
function newLiterals({before, after}: Transition): Violation[] {
	const oldTexts = claimTextsOf(before);
	const oldValues = new Set(before.flatMap(valuesOf));
	return after.flatMap(note => {
		const inClaims = note.claims.flatMap(claim =>
			oldTexts.has(claim.text) ? [] : tokensOfClaim(claim, languageOf(note)).filter(isLiteral),
		);
		const inFields = valuesOf(note).flatMap(value => (oldValues.has(value) ? [] : tokenize(value).filter(isLiteral)));
		return [...inClaims, ...inFields].map(({text}): Violation => ({kind: 'invented', note: note.origin, text}));
	});
}

function absentFrom(input: string, literals: readonly string[]): Set<string> {
	const strikeOut = (wanted: Set<string>, pattern: RegExp): void => {
		for (const match of input.matchAll(pattern)) {
			if (wanted.size === 0) return;
			wanted.delete(match[0]);
		}
	};
	// A short number is inside too many others for a plain search to mean anything.
	const isNumber = (literal: string): boolean => /^\d+$/.test(literal);
	const wantedNumbers = new Set(literals.filter(isNumber));
	const others = new Set(literals.filter(literal => !isNumber(literal)));
	strikeOut(wantedNumbers, numbers);
	if (input.length > mostToSearch) for (const pattern of [words, codeSpans, paths]) strikeOut(others, pattern);
	return new Set([...wantedNumbers, ...[...others].filter(literal => !input.includes(literal))]);
}

function valuesOf(note: Note): string[] {
	return note.frontmatter?.entries.flatMap(({key, value}) => (ownFields.test(key) ? [] : leavesOf(value))) ?? [];
}

function fold(text: string): string {
	return oneLine(text.normalize('NFKC')).replaceAll('\\', '').toLowerCase();
}
