import type {Draft} from '../../source/kb/draft.ts';
import type {Evidence, Finding} from '../../source/kb/finding.ts';
import {changesBetween, decidedIn} from '../../source/pass/plan.ts';
import {planToJson} from '../../source/pass/plan-json.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import {planOffered} from '../../source/run/plan-corrections.ts';
import type {Item} from '../../source/stages/correct/review.ts';
import {shorten} from '../../source/support/text.ts';
import {print, printJson, warn} from '../cli/output.ts';
import {paintDiff} from '../cli/paint.ts';

/** Prints what `dream correct` would offer, and writes nothing. `problems` are the corrections that could not be read. */
export async function printCorrections(
	loaded: Draft,
	items: readonly Item[],
	problems: readonly string[],
	flags: {readonly json?: boolean; readonly diff?: boolean; readonly ifNone: string},
): Promise<void> {
	const plan = await planOffered(loaded, items);
	const unread = problems.map(
		(message): Finding => ({rule: 'answer-rejected', severity: 'info', notes: [], message, evidence: []}),
	);
	const findings = [...unread, ...plan.findings];
	const diff = flags.diff ? formatDiff(changesBetween(plan.before, plan.after)) : undefined;
	if (flags.json) return printJson({...planToJson({...plan, findings}, []), diff});

	const areOfOneSentence = items.some(({passage}) => passage);
	for (const {proposal, choice} of decidedIn(plan)) {
		const places = proposal.evidence.map(lineOf);
		print(`[${choice ? 'x' : ' '}] ${(areOfOneSentence ? places : [proposal.summary, ...places]).join('\n      ')}`);
	}
	for (const finding of findings.filter(each => !loaded.kb.findings.includes(each))) printFinding(finding);
	if (items.length === 0) print(flags.ifNone);
	if (diff) print(`\n${diff}`, paintDiff);
}

/** A question is a result, and a rejection a warning. */
export function printFinding({rule, message, evidence}: Finding): void {
	if (rule === 'question') print([`[?] ${message}`, ...evidence.map(lineOf)].join('\n      '));
	else warn(message);
}

export function lineOf({note, line, text, under}: Evidence): string {
	return `${note}:${line}  ${under ? `${under} › ` : ''}${shorten(text, 200)}`;
}
