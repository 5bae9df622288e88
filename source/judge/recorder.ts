import type {Agent} from './agents/agent.ts';
import type {Answerer} from './answerer.ts';
import {packBatches} from './batches.ts';
import type {Limits} from './caller.ts';
import {type Request, requestFor} from './request.ts';

/** Stands in for an agent: it calls nothing, and collects the requests that would be sent. */
export function recorderFor(
	{author}: Agent,
	{auditTokens, batchTokens, calls}: Limits,
	houseStyle: string | undefined,
): {answerer: Answerer; requests: readonly Request[]} {
	const requests: Request[] = [];
	const answer: Answerer['answer'] = async questions => {
		const batches = packBatches(questions, batchTokens, calls - requests.length);
		requests.push(...batches.map(batch => requestFor(batch, houseStyle)));
	};
	return {answerer: {author, auditTokens, answer}, requests};
}
