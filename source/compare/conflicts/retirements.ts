import type {Token} from '../../language/tokens.ts';
import {belongsTo, hasKind} from '../../language/tokens.ts';
import {anyOf, entriesOf, exactPattern} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {isDate} from '../claims/scope.ts';
import type {Dispute} from '../pair.ts';
import {
	headlineOf,
	isAssertion,
	keysOf,
	type Statement,
	statementsOf,
	statementsWithDescription,
} from '../statements.ts';
import {conflicts} from '../thresholds.ts';

/** A sentence that gives a thing up. `scope` is what it gave the thing up for: "billing" in "billing moved off Redis". */
type Retirement = {readonly statement: Statement; readonly name: readonly Token[]; readonly scope: readonly Token[]};

/** Each is matched against a clause in which `§` stands for one name. */
const phrases = entriesOf('retirements').map(phrase => new RegExp(phrase));

const mayRetire = new RegExp(anyOf('retirementHints'), 'i');
const placePreposition = exactPattern('placePrepositions', '');
const purposePreposition = exactPattern('purposePrepositions', '');

/** Something that one note opens by relying on, and the other says was given up. */
export function findRetiredDependency(earlier: Note, later: Note): Dispute[] {
	const headline = retirementsIn(later).length > 0 ? headlineOf(earlier) : undefined;
	if (!headline || hasKind(headline.tokens, 'was', 'negation', 'if') || retirementsIn(earlier).length > 0) return [];
	const about = keysOf(
		statementsWithDescription(earlier, statement => statement === headline).flatMap(({tokens}) => tokens),
	);
	const found = retirementsIn(later).find(
		({statement, name, scope}) =>
			reliesOn(headline.tokens, name, statement) && (scope.length === 0 || scope.some(({key}) => about.has(key))),
	);
	if (!found) return [];
	const words = found.name.map(({text}) => text);
	const sides = [
		{note: earlier, statement: headline, words},
		{note: later, statement: found.statement, words},
	] as const;
	return [{kind: 'retired', sides}];
}

/** The name does something, or follows "on", "uses" or the like. In "the usual OAuth quirks" it only describes. */
function reliesOn(tokens: readonly Token[], name: readonly Token[], retirement: Statement): boolean {
	const from = tokens.findIndex((_, start) => name.every(({text}, offset) => tokens[start + offset]?.text === text));
	if (from === -1) return false;
	const marker = tokens.slice(0, from).findLast(({kind}) => kind !== 'the' && kind !== 'a');
	const [verb, next] = tokens.slice(from + name.length);
	// "Jenkins is a build server" stays true.
	if (!marker) return verb?.kind !== 'is' || next?.kind !== 'a';
	// A town that one has moved from is still there.
	const mayBePlace = placePreposition.test(marker.text) && /\bmoved from\b/.test(retirement.claim.text);
	return !mayBePlace && (hasKind([marker], 'in', 'to', 'by', 'from', 'use', 'is') || marker.text === ':');
}

const retirementsIn = memoize((note: Note): Retirement[] =>
	statementsOf(note)
		.filter(statement => isAssertion(statement) && statement.tokens.length <= conflicts.maxTokensOfRetirement)
		.filter(({claim}) => mayRetire.test(claim.text) && !claim.text.endsWith('?'))
		.flatMap(statement => splitAtConjunctions(statement.tokens).flatMap(part => matchRetirements(statement, part))),
);

/** What stands between "and", "because" and dashes. */
function splitAtConjunctions(tokens: readonly Token[]): Token[][] {
	const parts: Token[][] = [[]];
	for (const token of tokens) {
		if (hasKind([token], 'and', 'because', 'stop', 'comma')) parts.push([]);
		else if (token.kind !== 'the' && token.kind !== 'symbol') parts.at(-1)?.push(token);
	}
	return hasKind(tokens, 'if', 'will', 'may', 'should', 'must') ? [] : parts;
}

function matchRetirements(statement: Statement, tokens: readonly Token[]): Retirement[] {
	const isName = (token: Token | undefined): boolean =>
		token?.isTerm === true && !isDate(token) && (token.kind !== 'word' || /^\p{Lu}/u.test(token.text));
	const spell = (words: readonly Token[]): string[] => words.map(({text}) => text.toLowerCase().replaceAll(' ', '_'));
	return tokens.flatMap((token, from) => {
		if (!isName(token) || token.kind === 'number' || (from > 1 && isName(tokens[from - 1]))) return [];
		let to = from + 1;
		while (isName(tokens[to])) to++;
		// "The Jenkins box" is Jenkins. Any other noun makes it one thing among others that bear the name.
		const [before, after] = [tokens.slice(0, from), tokens.slice(belongsTo(tokens[to], 'productNouns') ? to + 1 : to)];
		const text = [...spell(before), '§', ...spell(after)].join(' ');
		const match = phrases.map(phrase => phrase.exec(text)).find(Boolean);
		if (!match) return [];

		const all = [...before, token, ...after];
		const start = text.slice(0, match.index).split(' ').length - 1;
		const [subject, rest] = [all.slice(0, start), all.slice(start + match[0].split(' ').length)];
		const isPartOfIt = match[0].endsWith('§') && rest[0]?.kind === 'word' && !belongsTo(rest[0], 'retirementFillers');
		if (isPartOfIt || hasKind(subject, 'negation', 'to')) return [];
		const moved = before.filter(({text: word}) => match.groups?.scope?.split(' ').includes(word.toLowerCase()));
		const scope = [...subject, ...moved, ...purposeIn(rest)].filter(
			word => word.kind !== 'number' && word.isTerm && !isDate(word) && !belongsTo(word, 'retirementFillers'),
		);
		return [{statement, name: tokens.slice(from, to), scope}];
	});
}

/** "For sessions" and "from the changelog" limit what was given up. "To Keycloak" and "with Vite" do not. */
function purposeIn(tokens: readonly Token[]): readonly Token[] {
	const from = tokens.findIndex(({kind, text}) => kind === 'for' || kind === 'from' || purposePreposition.test(text));
	const isForSuccessor = tokens[from]?.kind === 'for' && tokens[from + 1]?.kind === 'name';
	return from === -1 || isForSuccessor || /^favou?r$/.test(tokens[from + 1]?.text ?? '') ? [] : tokens.slice(from);
}
