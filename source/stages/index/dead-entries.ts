import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import type {IndexEntry} from '../../kb/index-entries.ts';
import type {Trust} from '../../kb/layouts.ts';
import {tokenize} from '../../language/tokenize.ts';
import {isLiteral} from '../../language/tokens.ts';
import {blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import {groupBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {intendedTarget} from '../relink/misspellings.ts';
import {claimsOn, contextOf, looseEntries} from './listing.ts';

/** Drops entries that repeat another exactly under the same headings, or whose note is gone. */
export function dropDeadEntries(draft: Draft, index: Note): Offer[] {
	const seen = new Set<string>();
	const repeated: IndexEntry[] = [];
	const dead: IndexEntry[] = [];
	for (const entry of looseEntries(index)) {
		const placed = [...contextOf(index, entry).map(block => blockText(index.text, block)), lineOf(index, entry)].join(
			'\n',
		);
		if (seen.has(placed)) repeated.push(entry);
		else if (isDead(draft, index, entry)) dead.push(entry);
		seen.add(placed);
	}
	// The line names the proposal, so its copies under other headings go in the same one.
	const offers = [...groupBy(dead, entry => lineOf(index, entry))].map(([line, copies]) =>
		offerForDead(draft, index, copies, line),
	);
	if (repeated.length === 0) return offers;
	return [
		...offers,
		offerOf(index, repeated, {
			trust: 'safe',
			topic: 'repeated',
			summary: `drop repeated lines from ${index.path}`,
			reason: 'The line repeats another exactly.',
		}),
	];
}

function lineOf(index: Note, {from, to}: IndexEntry): string {
	return index.text.slice(from, to).trim();
}

function isDead(draft: Draft, index: Note, {link, otherLinks}: IndexEntry): boolean {
	const reachesNothing = [link, ...otherLinks].every(each => draft.resolver.noteAt(each, index.path) === undefined);
	return reachesNothing && draft.resolver.resolve(link, index.path) === 'broken' && !intendedTarget(draft, link);
}

function offerForDead(draft: Draft, index: Note, copies: readonly IndexEntry[], line: string): Offer {
	const [entry] = copies;
	const lone = tokenize(entry?.hook ?? '').find(token => isLiteral(token) && !isInSomeNote(draft, token.text));
	const trust: Trust = lone ? 'optional' : 'likely';
	const reason = `Its note does not exist.${lone ? ' The line holds a name or value that no note has, so it may be the only record.' : ''}`;
	return offerOf(index, copies, {trust, topic: line, summary: `drop the entry for ${entry?.link.target}`, reason});
}

function offerOf(
	index: Note,
	entries: readonly IndexEntry[],
	details: Pick<Offer, 'trust' | 'topic' | 'summary' | 'reason'>,
): Offer {
	const choice = accept(
		'Drop',
		[
			rewrite(
				index,
				entries.flatMap(entry => removeRanges(index.text, [entry])),
			),
		],
		{removes: claimsOn(index, entries)},
	);
	return {...details, notes: [index], evidence: entries.map(entry => quote(index, entry)), choices: [choice]};
}

function isInSomeNote({noteFiles}: Draft, words: string): boolean {
	const lower = words.toLowerCase();
	return noteFiles.some(note => lowerTextOf(note).includes(lower));
}

const lowerTextOf = memoize(({text}: Note) => text.toLowerCase());
