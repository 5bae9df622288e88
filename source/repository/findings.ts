import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {lineStart, nextLineStart} from '../note/splice.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {groupBy, uniqueBy} from '../support/collections.ts';
import type {Limit, Staleness, StaleReference} from './stale-references.ts';

const rules = {path: 'missing-path', symbol: 'missing-symbol', work: 'closed-work', line: 'moved-line'} as const;

const limits: Readonly<Record<Limit, string>> = {
	unreadable: "git cannot read the repository's history, so references to the code were not checked.",
	shallow: "The repository's history is shallow, so some stale references may be missed. Run git fetch --unshallow.",
	partial: "Only a part of the repository's history could be read, so some stale references may be missed.",
	slow: "The repository's history took too long to read, so some stale references may be missed.",
};

export function reportStaleness({stale, limit}: Staleness): Finding[] {
	const remarks = limit ? [quotedFinding('incomplete-history', 'info', [], limits[limit])] : [];
	return [...findingsOf(stale), ...remarks];
}

/** One for each stale reference of a file, with every line on which it stands. */
export function findingsOf(stale: readonly StaleReference[]): Finding[] {
	return [...groupBy(stale, ({note, message}) => `${note.origin}\0${message}`).values()].flatMap(mentions => {
		const [first] = mentions;
		if (!first) return [];
		const lines = mentions.map(({note, reference: {from}}) =>
			quote(note, {from: lineStart(note.text, from), to: nextLineStart(note.text, from)}),
		);
		const evidence = uniqueBy(lines, ({line}) => line);
		return quotedFinding(rules[first.reference.kind], 'warning', evidence, maskSecrets(first.message));
	});
}
