// Corrections from an agent in a chat. They are checked like any others, and wait until the owner chooses among them.

import type {Correction} from '../correction/correction.ts';
import {readCorrection} from '../correction/parse.ts';
import {topicOf} from '../correction/remainder.ts';
import {correctionToKeep, duplicatesToKeep, waitingCorrections} from '../judge/audit/waiting.ts';
import {CachedJudge} from '../judge/cached-judge.ts';
import type {Draft} from '../kb/draft.ts';
import {applyEdits} from '../kb/edits.ts';
import {changesBetween, decidedIn} from '../pass/plan.ts';
import type {Proposal} from '../pass/proposal.ts';
import {keepValid} from '../pass/rejection.ts';
import {formatDiff} from '../pass/unified-diff.ts';
import {reviewItem} from '../stages/correct/review.ts';
import {applyPlan} from '../store/apply.ts';
import {type Day, dayOf} from '../support/days.ts';
import {DreamError} from '../support/errors.ts';
import {offersOf, planChosen} from './plan-corrections.ts';

type Receipt =
	| (Pick<Proposal, 'id' | 'trust' | 'reason'> & {readonly fact: string; readonly diff: string})
	| {readonly question: string}
	| {readonly rejected: string};

type Proposed = {readonly corrections: readonly unknown[]; readonly duplicates: readonly unknown[]};

/** One receipt for each correction, in order, and what is wrong with any group of duplicates. */
export async function propose(
	loaded: Draft,
	{corrections, duplicates}: Proposed,
	author: string,
): Promise<{receipts: Receipt[]; problems: string[]}> {
	const judge = new CachedJudge(loaded);
	const receipts: Receipt[] = [];
	const passed: Correction[] = [];
	for (const given of corrections) {
		const [correction] = keepValid([given], rejected => receipts.push({rejected}), readCorrection);
		if (!correction) continue;
		const receipt = await receiptFor(loaded, {...correction, author}, dayOf(Date.now()));
		receipts.push(receipt);
		if (!('rejected' in receipt)) passed.push(correction);
	}
	const problems: string[] = [];
	const groups = keepValid(
		duplicates,
		problem => problems.push(problem),
		names => duplicatesToKeep(loaded, names, judge),
	);
	judge.keep([...passed.map(correction => correctionToKeep(loaded, correction, judge)), ...groups], author);
	return {receipts, problems};
}

async function receiptFor(loaded: Draft, correction: Correction, today: Day): Promise<Receipt> {
	const {finding, evidence} = reviewItem(loaded, {correction}, today);
	if (finding?.rule === 'question')
		return evidence.length > 0 ? {question: finding.message} : {rejected: 'It has no edits, and quotes nothing.'};
	const plan = await offersOf(loaded, [correction]);
	const proposal = decidedIn(plan)[0]?.proposal;
	if (!proposal) return {rejected: (finding ?? plan.findings.at(-1))?.message ?? ''};
	const {id, trust, reason, summary, choices} = proposal;
	const diff = formatDiff(changesBetween(loaded, applyEdits(loaded, choices[0].edits, 0).draft));
	return {id, fact: summary, trust, reason, diff};
}

type Written = {
	readonly run: string | undefined;
	readonly files: readonly string[];
	readonly remarks: readonly string[];
};

/** Writes the waiting corrections that have these ids, as one run. One that an earlier one has made impossible is told in `remarks`. */
export async function applyWaiting(
	loaded: Draft,
	ids: readonly string[],
	notify: (text: string) => void,
): Promise<Written> {
	const waiting = waitingCorrections(loaded, new CachedJudge(loaded));
	const topics = new Map(decidedIn(await offersOf(loaded, waiting)).map(({proposal}) => [proposal.id, proposal.topic]));
	const unknown = ids.filter(id => !topics.has(id));
	if (unknown.length > 0) {
		throw new DreamError(`No waiting correction has the id ${unknown.join(', ')}`, {
			hint: 'Nothing was written. It was applied already, or its notes have changed: propose it again.',
		});
	}
	const chosen = waiting.filter(correction => ids.some(id => topics.get(id) === topicOf(correction)));
	const {plan, remarks} = await planChosen(
		loaded,
		chosen.map(correction => ({correction, isTicked: true})),
	);
	const {runId, paths} = await applyPlan(plan, {command: 'correct', today: dayOf(Date.now()), notify});
	return {run: runId, files: paths.filter(path => !path.startsWith('.dream/')), remarks};
}
