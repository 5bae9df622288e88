import type {Agent} from '../judge/agents/agent.ts';
import {chooseAgent} from '../judge/agents/choose.ts';
import {CachedJudge} from '../judge/cached-judge.ts';
import {CallLog} from '../judge/call-log.ts';
import {describeLeft, describeRejections, describeSpending} from '../judge/call-summary.ts';
import {Caller, type Limits} from '../judge/caller.ts';
import type {JudgeSetup} from '../judge/judged-planner.ts';
import type {JudgeListener} from '../judge/listener.ts';
import {houseStyleOf} from '../judge/request.ts';
import type {Draft} from '../kb/draft.ts';
import {readUserConfig} from '../kb/user-config.ts';
import {defaults} from '../support/defaults.ts';
import type {PassOptions} from './options.ts';

const minTokensForAudit = 16_000;
const usualAuditTokens = 60_000;

/** The agent and its limits: a flag first, then the user's config. A KB's own files have no say. */
export async function agentFor(
	options: PassOptions,
	notify: (text: string) => void,
): Promise<{agent: Agent; limits: Limits}> {
	const config = readUserConfig();
	const {agent, why} = await chooseAgent({...options, agent: options.agent ?? 'default'}, config);
	if (why) notify(why);
	// Ollama gives a model 4,096 tokens unless told otherwise, and silently cuts a longer prompt.
	const batchTokens = config.batch_tokens ?? (agent.isLocal ? 2400 : minTokensForAudit);
	const limits = {
		calls: options.maxCalls ?? config.max_calls ?? defaults.agentCalls,
		minutes: options.timeout ?? config.timeout ?? defaults.agentMinutes,
		batchTokens,
		auditTokens: batchTokens < minTokensForAudit ? undefined : (config.batch_tokens ?? usualAuditTokens),
	};
	return {agent, limits};
}

/** A judge that uses cached answers and, with `--agent`, asks for those that it lacks. */
export async function openJudge(
	loaded: Draft,
	options: PassOptions,
	listener: JudgeListener,
): Promise<JudgeSetup & {readonly limits?: Limits}> {
	if (options.agent === undefined) return {judge: new CachedJudge(loaded)};
	const {agent, limits} = await agentFor(options, listener.onNotice);
	const log = new CallLog(loaded.kb.root, agent.author);
	const caller = new Caller({agent, limits, log, listener, houseStyle: houseStyleOf(loaded)});
	const allows = (flag: boolean | undefined): boolean => options.auto === true && flag === true;
	const permits = {
		rewording: allows(true),
		forgetting: allows(options.allowForget),
		rules: allows(options.allowElevated),
	};
	const judge = new CachedJudge(loaded, {answerer: caller, permits, asksOnRequest: options.asksForRewrites});
	const onCallsEnd = (): void => {
		const left = describeLeft([...judge.open.values()], caller.calls, limits);
		for (const line of [...describeRejections(judge.rejections), ...left, describeSpending(caller)])
			listener.onNotice(line);
	};
	return {judge, limits, onCallsEnd};
}
