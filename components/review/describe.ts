import path from 'node:path';
import {indexName} from '../../source/kb/roles.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {capitalize} from '../../source/support/text.ts';
import {type Line, span} from '../text/line.ts';
import type {Stop} from './stops.ts';

/** The stage's name and what it is for. */
export function titleOf({step: {stage, round}}: Stop): Line {
	const purpose = round > 1 ? 'uncovered by your earlier answers' : stage.purpose;
	return [span(capitalize(stage.name), 'strong'), span(`  ${purpose}`, 'muted')];
}

/** The files that a proposal is about. Their folders are left to the preview, unless they have nothing else to go by. */
export function namesOf({notes, contenders, summary}: Proposal): string {
	const names = notes.map(note => (note.endsWith(indexName) ? note : path.posix.basename(note)));
	return names.join(contenders ? ' vs ' : ' + ') || summary;
}

/** Why it is proposed. The summary of a merge or prune describes the note; any other says what would be done. */
export function whyOf({meta: {section}, notes, summary, reason}: Proposal): string {
	return section === 'merges' || section === 'prunes' || notes.length === 0 ? reason : `${summary}. ${reason}`;
}

/** What the filter searches. */
export function searchTextOf({notes, summary, reason, trust, author = ''}: Proposal): string {
	return [...notes, summary, reason, trust, author].join('\n');
}
