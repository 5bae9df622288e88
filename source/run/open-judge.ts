import type {PassFlags} from '../../commands/cli/flags.ts';
import {tell} from '../../commands/cli/output.ts';
import type {Agent} from '../judge/agents/agent.ts';
import {chooseAgent} from '../judge/agents/choose.ts';
import {Bench} from '../judge/cached-judge.ts';
import {CallLog} from '../judge/call-log.ts';
import {describeLeft, describeRejections, describeSpending} from '../judge/call-summary.ts';
import {Caller, type Limits} from '../judge/caller.ts';
import {type Hearing, JudgedPlanner} from '../judge/judged-planner.ts';
import type {JudgeListener} from '../judge/listener.ts';
import {houseStyleOf} from '../judge/request.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {readUserConfig} from '../kb/user-config.ts';
import type {Planner} from '../pass/planner.ts';
import type {PassContext, Stage} from '../pass/stage.ts';
import {defaults} from '../support/defaults.ts';

const toStderr: JudgeListener = {onProgress: tell, onNotice: tell};

/** A planner that uses cached answers and, with `--agent`, asks for those that it lacks. */
export async function openJudgedPass(
	[stages, context, findings]: readonly [readonly Stage[], PassContext, readonly Finding[]],
	flags: PassFlags,
	listener: JudgeListener = toStderr,
): Promise<Planner> {
	const {loaded} = context;
	const hearing = flags.agent === undefined ? {bench: new Bench(loaded)} : await hearingFor(loaded, flags, listener);
	return new JudgedPlanner(stages, context, findings, hearing);
}

/** The agent and its limits: a flag first, then the user's config. A KB's own files have no say. */
export async function agentFor(
	flags: PassFlags,
	notify: (text: string) => void,
): Promise<{agent: Agent; limits: Limits}> {
	const config = readUserConfig();
	const {agent, why} = await chooseAgent({...flags, agent: flags.agent ?? 'default'}, config);
	if (why) notify(why);
	const limits = {
		calls: flags.maxCalls ?? config.max_calls ?? defaults.agentCalls,
		minutes: flags.timeout ?? config.timeout ?? defaults.agentMinutes,
		// Ollama gives a model 4,096 tokens unless told otherwise, and silently cuts a longer prompt.
		batchTokens: config.batch_tokens ?? (agent.isLocal ? 2400 : 16_000),
	};
	return {agent, limits};
}

async function hearingFor(loaded: Draft, flags: PassFlags, listener: JudgeListener): Promise<Hearing> {
	const {agent, limits} = await agentFor(flags, listener.onNotice);
	const log = new CallLog(loaded.kb.root, agent.author);
	const caller = new Caller({agent, limits, log, listener, houseStyle: houseStyleOf(loaded)});
	const allows = (flag: boolean | undefined): boolean => flags.auto === true && flag === true;
	const permits = {rewording: allows(true), forgetting: allows(flags.allowForget), rules: allows(flags.allowElevated)};
	const bench = new Bench(loaded, {respondent: caller, permits});
	const onAdjourn = (): void => {
		const left = describeLeft([...bench.open.values()], caller.calls, limits);
		for (const line of [...describeRejections(bench.rejections), ...left, describeSpending(caller)])
			listener.onNotice(line);
	};
	return {bench, onAdjourn};
}
