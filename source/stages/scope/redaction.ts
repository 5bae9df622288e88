import {tidy} from '../../kb/edits.ts';
import type {Evidence} from '../../kb/finding.ts';
import type {Note} from '../../note/note.ts';
import {type Range, rangeAt, replaceRange} from '../../note/splice.ts';
import {accept, type Offer, removal} from '../../pass/proposal.ts';
import {type Match, textOf} from '../../secrets/match.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {countBelow, unique} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';

/** What to take out of one file. The matches are in order, and do not overlap. */
export type Redaction = Pick<Offer, 'trust' | 'topic' | 'reason'> & {
	readonly note: Note;
	readonly matches: readonly Match[];
};

/** `marks` holds the mark for each value. */
export function offerRedaction({note, matches, ...details}: Redaction, marks: ReadonlyMap<string, string>): Offer {
	const splices = matches.map(match => {
		const mark = marks.get(textOf(note.text, match)) ?? '';
		// In frontmatter, brackets would be read as a list.
		return replaceRange(match, match.from < note.bodyFrom ? mark : `[${mark}]`);
	});
	const starts = matches.map(({from}) => from);
	const isTouched = ({from, to}: Range): boolean =>
		rangeAt(matches, from) !== undefined || countBelow(starts, to) > countBelow(starts, from);
	// Code in a list item is read by its indent, which its first line must then have too.
	const claims = note.claims.map(claim => (claim.block.kind === 'code' ? claim.block : claim));
	const removes = [...(note.frontmatter?.entries ?? []), ...claims]
		.filter(isTouched)
		.map(({from, to}) => removal(note, note.text.slice(from, to)));
	const sources = unique(splices.map(({text}) => text));
	return {
		...details,
		notes: [note],
		summary: `redact ${unique(matches.map(({kind}) => kind)).join(', ')} in ${note.origin}`,
		evidence: unique(matches.flatMap(match => lineNumbersOf(note, match))).map(line => quoteLine(note, line)),
		choices: [accept('Redact', [tidy(note, splices)], {removes, sources, overridesPin: true})],
	};
}

export function quoteLine(note: Note, line: number): Evidence {
	return {note: note.origin, line, text: maskedLinesOf(note)[line - 1] ?? ''};
}

/** Masked whole, since a secret's label may be on another line. */
const maskedLinesOf = memoize(({text}: Note) => maskSecrets(text).split('\n').map(oneLine));

/** A private key runs over many lines, and each of them changes. */
function lineNumbersOf(note: Note, {from, to}: Range): number[] {
	const first = note.lineAt(from);
	return Array.from({length: note.lineAt(to - 1) - first + 1}, (_, index) => first + index);
}
