import {languageOf, tokensOfClaim} from '../../compare/statements.ts';
import {isLiteral, type Token, tokenize} from '../../compare/tokens.ts';
import type {Note} from '../../note/note.ts';
import {leavesOf} from '../../note/yaml.ts';
import {bareRedactionMark, redactionMark} from '../../secrets/secrets.ts';
import {lazy} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import {claimTextsOf, type Transition, type Violation} from './transition.ts';

/** Fields that hold dates, slugs and dream's own marks. */
const ownFields = /^(name|type|tags|source|pinned|created|updated|modified|timestamp|last_updated)$/;

/** In a longer input, sets of its words spare most literals the search. */
const mostToSearch = 20_000;

/** Every literal in new text comes from the inputs. File names and redaction marks are dream's to make. */
export function checkLiterals({before, after, sources}: Transition): Violation[] {
	const oldTexts = claimTextsOf(before);
	const oldValues = new Set(before.flatMap(valuesOf));
	const inputs = lazy(() =>
		fold(
			[...before.map(({text}) => text), ...sources, ...[...before, ...after].map(({path}) => path), redactionMark].join(
				'\n',
			),
		),
	);
	const inputWords = lazy(() => new Set(inputs().match(/[\w\u00c0-\uffff]+/g)));
	const inputNumbers = lazy(() => new Set(inputs().match(/\d+(?:\.\d+)*/g)));
	const inputPieces = lazy(() => new Set([...inputs().split('`'), ...inputs().split(/[.,;:]?(?:[\s[\]()|"]+|$)/)]));
	const isKnown = ({text}: Token): boolean => {
		const literal = fold(text);
		// A short number is inside too many others for a plain search to mean anything.
		if (/^\d+$/.test(literal)) return inputNumbers().has(literal);
		const isIndexed = inputs().length > mostToSearch && (inputWords().has(literal) || inputPieces().has(literal));
		return isIndexed || text.includes(bareRedactionMark) || inputs().includes(literal);
	};

	return after.flatMap(note => {
		const inClaims = note.claims.flatMap(claim =>
			oldTexts.has(claim.text) ? [] : tokensOfClaim(claim, languageOf(note)).filter(isLiteral),
		);
		const inFields = valuesOf(note).flatMap(value => (oldValues.has(value) ? [] : tokenize(value).filter(isLiteral)));
		const invented = [...inClaims, ...inFields].filter(token => !isKnown(token));
		return invented.map(({text}): Violation => ({kind: 'invented', note: note.origin, text}));
	});
}

function valuesOf(note: Note): string[] {
	return note.frontmatter?.entries.flatMap(({key, value}) => (ownFields.test(key) ? [] : leavesOf(value))) ?? [];
}

function fold(text: string): string {
	return oneLine(text.normalize('NFKC')).replaceAll('\\', '').toLowerCase();
}
