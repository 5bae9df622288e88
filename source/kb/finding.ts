import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {oneLine} from '../support/text.ts';

/** A quotation, with the file named as it is on disk now. */
export type Evidence = {
	readonly note: string;
	readonly line: number;
	readonly text: string;
	/** The headings and lead-in over an entry. */
	readonly under?: string;
};

export type Severity = 'error' | 'warning' | 'info';

/** Something worth knowing that dream cannot fix itself. */
export type Finding = {
	readonly rule: string;
	readonly severity: Severity;
	readonly notes: readonly string[];
	readonly message: string;
	readonly evidence: readonly Evidence[];
};

export function quote(note: Note, range: Range): Evidence {
	return {
		note: note.file,
		line: note.lineAt(range.from),
		text: oneLine(maskSecrets(note.text.slice(range.from, range.to))),
	};
}

/** A whole entry, in as many lines as it has. */
export function quoteEntry(entry: Note): Evidence {
	return {note: entry.file, line: entry.lineAt(entry.bodyFrom), text: maskSecrets(entry.body.trimEnd())};
}

/** A finding about a whole file. */
export function fileFinding(rule: string, severity: Severity, path: string, message: string): Finding {
	return {rule, severity, notes: [path], message, evidence: []};
}

/** A finding about quoted places. The first is where it is reported. */
export function quotedFinding(
	rule: string,
	severity: Severity,
	evidence: readonly Evidence[],
	message: string,
): Finding {
	return {rule, severity, notes: unique(evidence.map(({note}) => note)), message, evidence};
}
