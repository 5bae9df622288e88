import {parseTree} from 'jsonc-parser';
import * as z from 'zod/mini';
import {checkCorrection} from '../../correction/check.ts';
import {actions, type Correction} from '../../correction/correction.ts';
import {maxCorrections, readCorrection} from '../../correction/parse.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Kind} from '../../pass/question.ts';
import {keepValid, quoted, Rejection} from '../../pass/rejection.ts';
import {isPlainObject} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {parseJson} from '../../support/text.ts';
import {defineKind, upTo} from '../kinds.ts';
import {answerShape} from './task.ts';

/** Strict endpoints want every field, so one that does not apply is null. A reply is read more leniently than this. */
const askedCorrection = z.strictObject({
	fact: z.string(),
	basis: z.enum(['stated', 'inferred']),
	evidence: upTo(8, z.strictObject({note: z.string(), quote: z.string()})),
	edits: upTo(
		40,
		z.strictObject({
			note: z.string(),
			quote: z.nullable(z.string()),
			action: z.enum(actions),
			text: z.nullable(z.string()),
		}),
	),
});

/** A kind of question that is answered with corrections. */
export function defineAudit(...task: readonly string[]): Kind {
	return defineKind({
		name: 'audit',
		task: [...task, `Its answer has this shape: ${answerShape}`].join('\n\n'),
		answer: {corrections: upTo(maxCorrections, askedCorrection), duplicates: upTo(50, upTo(8, z.string()))},
		perCall: 1,
		isAudit: true,
		salvage,
	});
}

const replySchema = z.object({
	corrections: z.array(z.unknown()),
	duplicates: z.catch(z.array(z.unknown()), []),
	isPartial: z.catch(z.boolean(), false),
});

type AuditReply = {
	readonly corrections: readonly Correction[];
	/** Not yet checked. */
	readonly duplicates: readonly unknown[];
	readonly isPartial: boolean;
};

/** What a reply's corrections are checked against. `said` is the owner's sentence, which a model cannot supply. */
type Grounds = {readonly draft: Draft; readonly today: Day; readonly said?: string};

export function readAuditReply(reply: unknown, grounds: Grounds, reportProblem: (problem: string) => void): AuditReply {
	const parsed = replySchema.safeParse(reply).data;
	if (!parsed) throw new Rejection('it has no list of corrections');
	if (parsed.isPartial) reportProblem('it was cut short or is not JSON throughout. Its whole corrections were kept');
	const corrections = keepValid(parsed.corrections.slice(0, maxCorrections), reportProblem, given =>
		checked({...readCorrection(given), said: grounds.said}, grounds),
	);
	return {...parsed, corrections};
}

function checked(correction: Correction, {draft, today}: Grounds): Correction {
	try {
		const {edits, evidence} = checkCorrection(draft, correction, today);
		if (edits.length + evidence.length === 0) throw new Rejection('it quotes nothing');
		return correction;
	} catch (error) {
		throw error instanceof Rejection ? new Rejection(`${error.message} (for ${quoted(correction.fact)})`) : error;
	}
}

/** Each correction that is whole JSON by itself. Inside a string these quotation marks would be escaped. */
function salvage(text: string, json: unknown): unknown {
	if (isPlainObject(json) && 'corrections' in json) return json;
	const corrections = text
		.split(/(?=\{\s*"(?:fact|basis|evidence|edits)"\s*:)/)
		.map(piece => parseJson(piece.slice(0, parseTree(piece)?.length)))
		.filter(each => isPlainObject(each) && 'fact' in each);
	return corrections.length > 0 ? {corrections, isPartial: true} : undefined;
}
