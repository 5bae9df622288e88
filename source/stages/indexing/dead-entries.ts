import {tokenize} from '../../compare/tokenize.ts';
import {isLiteral} from '../../compare/tokens.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import type {IndexEntry} from '../../kb/index-entries.ts';
import type {Trust} from '../../kb/layouts.ts';
import {removeRanges} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import {memoize} from '../../support/memoize.ts';
import {intendedTarget} from '../relinking/broken-links.ts';
import {claimsOn, looseEntries} from './listing.ts';

/** Drops entries that repeat another exactly, or whose note is gone. */
export function dropDeadEntries(draft: Draft, index: Note): Offer[] {
	const seen = new Set<string>();
	const repeated: IndexEntry[] = [];
	const offers: Offer[] = [];
	for (const entry of looseEntries(index)) {
		const line = index.text.slice(entry.from, entry.to).trim();
		if (seen.has(line)) repeated.push(entry);
		else if (isDead(draft, index, entry)) offers.push(offerForDead(draft, index, entry, line));
		seen.add(line);
	}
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

function isDead(draft: Draft, index: Note, {link, otherLinks}: IndexEntry): boolean {
	const reachesNothing = [link, ...otherLinks].every(each => draft.resolver.noteAt(each, index.path) === undefined);
	return reachesNothing && draft.resolver.resolve(link, index.path) === 'broken' && !intendedTarget(draft, link);
}

function offerForDead(draft: Draft, index: Note, entry: IndexEntry, line: string): Offer {
	const lone = tokenize(entry.hook).find(
		token => isLiteral(token) && !allText(draft).includes(token.text.toLowerCase()),
	);
	const trust: Trust = lone ? 'optional' : draft.kb.layout.isManaged ? 'safe' : 'likely';
	const reason = `Its note does not exist.${lone ? ' The line holds a name or value that no note has, so it may be the only record.' : ''}`;
	return offerOf(index, [entry], {trust, topic: line, summary: `drop the entry for ${entry.link.target}`, reason});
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

const allText = memoize((draft: Draft) =>
	draft.notes
		.map(({text}) => text)
		.join('\n')
		.toLowerCase(),
);
