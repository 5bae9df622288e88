import {descriptionOf, type Statement, statementsOf} from '../../compare/statements.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {quoted, Rejection} from '../../pass/rejection.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {memoize} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';

/** Fewer characters than this are found in too many places to show anything, unless they are the whole sentence. */
const minQuote = 12;

/** The sentence that a quote points at: the one that holds it, or the longest of those that it runs across. */
export function findQuote(note: Note, quote: string): Statement {
	const wanted = plainForm(quote);
	const shown = shownOf(note);
	const found =
		shown.find(({text}) => text === wanted) ??
		(wanted.length < minQuote ? undefined : (shown.find(({text}) => text.includes(wanted)) ?? across(note, wanted)));
	if (!found) throw new Rejection(`${note.origin} does not say ${quoted(quote)}`);
	return found.statement;
}

/** The sentences of one block that a quote gives in full. Only such a quote may be reworded. `taken` are passed over. */
export function findWholeSentences(note: Note, quote: string, taken: ReadonlySet<Statement>): Statement[] {
	const wanted = plainForm(quote);
	const free = shownOf(note).filter(({statement}) => statement.claim.from >= note.bodyFrom && !taken.has(statement));
	for (const [place, first] of free.entries()) {
		// A label such as **Why:** may be left out of the quote.
		const opening = [first.text, first.text.slice(labelOf(first.text).length)].find(
			text => text && wanted.startsWith(text),
		);
		if (!opening) continue;
		const run = [first.statement];
		let rest = wanted.slice(opening.length).trimStart();
		for (const {text, statement} of free.slice(place + 1)) {
			if (statement.claim.block !== first.statement.claim.block || !rest.startsWith(text)) break;
			run.push(statement);
			rest = rest.slice(text.length).trimStart();
		}
		if (rest === '') return run;
	}
	throw new Rejection(`${quoted(quote)} is not a whole sentence of ${note.origin}, or is used twice`);
}

/** A quote from a text that is not a note, such as a fetched page. */
export function findPassage(text: string, quote: string): string {
	const wanted = oneLine(quote);
	if (wanted.length < minQuote || !oneLine(maskSecrets(text)).includes(wanted))
		throw new Rejection(`the source does not say ${quoted(quote)}`);
	return wanted;
}

type Shown = {readonly statement: Statement; readonly text: string};

/** Each claim as the model saw it. */
const shownOf = memoize((note: Note): Shown[] =>
	[...statementsOf(note), descriptionOf(note)].flatMap(statement =>
		statement ? {statement, text: plainForm(maskSecrets(statement.claim.text))} : [],
	),
);

function across(note: Note, wanted: string): Shown | undefined {
	if (!plainForm(maskSecrets(note.body)).includes(wanted)) return undefined;
	const inside = shownOf(note).filter(({text}) => wanted.includes(text));
	return inside.sort((a, b) => b.text.length - a.text.length)[0];
}

/** Wrapping, and the marker of a list item, quote or heading, are no part of what is said. */
function plainForm(text: string): string {
	return oneLine(text.replace(/\n[ \t>]*/g, ' '))
		.replace(/^(?:(?:[-*+>]|\d+[.)]|#{1,6}) )+/, '')
		.normalize('NFC');
}
