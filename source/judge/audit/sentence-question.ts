import type {Correction} from '../../correction/correction.ts';
import {rankPassages} from '../../correction/find.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Question} from '../../pass/question.ts';
import {firstThatFit, groupBy, unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {digest} from '../../support/hash.ts';
import {maxShareOfCall} from './audit.ts';
import {materialOf, partsOf} from './parts.ts';
import {defineAudit, readAuditReply} from './reply.ts';
import {correctionRules, rulesFor} from './task.ts';

const goal = `The documents are from a coding agent's memory. There is one question, and its "said" is what the memory's owner says is true. Correct every passage that tells otherwise, and nothing else. The owner's words are evidence enough, and new text may use their names and numbers. List no duplicates.`;

/** Has a model draft the edits for the owner's sentence, in the notes that are most about it. */
export function sentenceQuestion(
	draft: Draft,
	said: string,
	{today, maxTokens}: {readonly today: Day; readonly maxTokens: number},
): Question<readonly Correction[]> {
	const partsByFile = groupBy(partsOf(draft, maxShareOfCall * maxTokens), ({file}) => file);
	// A passage can contradict the sentence in other words, so the rest follows as far as there is room.
	const files = unique([...rankPassages(draft, said).map(({subject}) => subject), ...partsByFile.keys()]);
	const material = materialOf(
		firstThatFit(
			files.flatMap(file => partsByFile.get(file) ?? []),
			maxTokens,
			({tokens}) => tokens,
		),
	);
	return {
		kind: defineAudit(goal, correctionRules, ...rulesFor(material.fields)),
		id: digest('said', said, ...Object.entries(material.documents).flat()),
		subjects: [],
		notes: [],
		show: () => ({...material, fields: {said, ...material.fields}}),
		read: (reply, reportProblem) => readAuditReply(reply, {draft, today, said}, reportProblem).corrections,
	};
}
