import type {Pair} from '../../compare/pair.ts';
import type {Draft} from '../../kb/draft.ts';
import type {AuditResult, Judge, Question} from '../../pass/question.ts';
import {keepValid} from '../../pass/rejection.ts';
import type {JudgedContext} from '../../pass/stage.ts';
import type {StaleReference} from '../../repository/stale-references.ts';
import {groupBy} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {digest} from '../../support/hash.ts';
import {materialOf, type Part, partsOf} from './parts.ts';
import {withRefutations} from './refutations.ts';
import {defineAudit, readAuditReply} from './reply.ts';
import {auditGoal, correctionRules, duplicateRules, rulesFor} from './task.ts';
import {topicsOf} from './topics.ts';
import {correctionToKeep, duplicatesToKeep} from './waiting.ts';

const goal = `The documents are a coding agent's memory, or one topic of it with that topic's lines of the index. There is one question: audit them. ${auditGoal}`;

/** No part fills more of a call than this, so that its likeliest rival fits beside it. */
export const maxShareOfCall = 0.4;

const maxShareOfRefutations = 0.05;

/** Has a model read what no audit has yet. Only the first call in a run does anything. */
export async function askAudit(draft: Draft, {compare, judge, today, stale = []}: JudgedContext): Promise<void> {
	await judge.audit(async (isUnread, maxTokens) =>
		auditQuestions({draft, judge, today, stale, pairs: await (await compare(draft)).pairs()}, isUnread, maxTokens),
	);
}

type Setting = {
	readonly draft: Draft;
	readonly judge: Judge;
	readonly today: Day;
	readonly pairs: readonly Pair[];
	readonly stale: readonly StaleReference[];
};

function auditQuestions(
	{draft, judge, today, pairs, stale}: Setting,
	isUnread: (subject: string) => boolean,
	maxTokens: number,
): Question<AuditResult>[] {
	if (draft.notes.length === 0) return [];
	const subjectOf = ({file}: Part): string => judge.identify(draft, file, 'listing');
	const parts = withRefutations(partsOf(draft, maxShareOfCall * maxTokens), stale, maxShareOfRefutations * maxTokens);
	const partsByFile = groupBy(parts, ({file}) => file);
	// Tells apart the parts of one long file.
	const placeOf = (part: Part): number | undefined => partsByFile.get(part.file)?.indexOf(part);
	const due = parts.filter(part => isUnread(subjectOf(part)));
	return topicsOf(parts, due, pairs, maxTokens).map(({audited, shown}) => {
		const material = materialOf(shown);
		return {
			kind: defineAudit(goal, correctionRules, ...rulesFor(material.fields), duplicateRules),
			id: digest('audit', ...audited.map(part => `${subjectOf(part)} ${placeOf(part)}`).sort()),
			subjects: audited.map(subjectOf),
			notes: [],
			show: () => material,
			read(reply, reportProblem) {
				const {corrections, duplicates, isPartial} = readAuditReply(reply, {draft, today}, reportProblem);
				const groups = keepValid(duplicates, reportProblem, names => duplicatesToKeep(draft, names, judge));
				return {
					toKeep: [...corrections.map(correction => correctionToKeep(draft, correction, judge)), ...groups],
					isPartial,
				};
			},
		};
	});
}
