import {askAudit} from '../judge/audit/audit.ts';
import {CachedJudge} from '../judge/cached-judge.ts';
import {recorderFor} from '../judge/recorder.ts';
import {houseStyleOf} from '../judge/request.ts';
import type {PassContext} from '../pass/stage.ts';
import {sumBy} from '../support/collections.ts';
import {UsageError} from '../support/errors.ts';
import {estimateTokens} from '../support/text.ts';
import {agentFor} from './open-judge.ts';
import type {PassOptions} from './options.ts';

/** What an audit would send now, and to whom. With no tokens, every note has been audited as it is. */
export type AuditOffer = {readonly tokens: number; readonly destination: string};

/** There is none unless an agent is ready that can take an audit. No model is called. */
export async function findAuditOffer(context: PassContext, options: PassOptions): Promise<AuditOffer | undefined> {
	const ready = await agentFor(options, () => {}).catch((error: unknown) => {
		if (!(error instanceof UsageError)) throw error;
	});
	if (ready?.limits.auditTokens === undefined) return undefined;
	const {loaded} = context;
	const {answerer, requests} = recorderFor(ready.agent, ready.limits, houseStyleOf(loaded));
	await askAudit(loaded, {...context, judge: new CachedJudge(loaded, {answerer})});
	return {
		tokens: sumBy(requests, ({system, prompt}) => estimateTokens(system + prompt)),
		destination: ready.agent.destination,
	};
}
