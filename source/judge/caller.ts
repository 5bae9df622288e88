import * as z from 'zod/mini';
import type {Kind, Question} from '../pass/question.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {describeCause} from '../support/errors.ts';
import {plural, shorten} from '../support/text.ts';
import {AgentError} from './agent-error.ts';
import type {Agent, Reply, Usage} from './agents/agent.ts';
import type {Answerer, Take} from './answerer.ts';
import {type Batch, packBatches} from './batches.ts';
import type {CallLog} from './call-log.ts';
import type {JudgeListener} from './listener.ts';
import {idInCall, type Request, requestFor} from './request.ts';

export type Limits = {
	readonly calls: number;
	/** For all the calls of a run together. */
	readonly minutes: number;
	/** The most tokens of notes in one call. */
	readonly batchTokens: number;
	/** The same for an audit. A model that is too small for one has none. */
	readonly auditTokens?: number;
};

type Setup = {
	readonly agent: Agent;
	readonly limits: Limits;
	readonly houseStyle: string | undefined;
	readonly log: CallLog;
	readonly listener: JudgeListener;
};

const callsAtOnce = 3;

/** The longest that a timer can wait. */
const maxTimeoutMs = 2 ** 31 - 1;

const replySchema = z.object({answers: z.array(z.object({id: z.string(), answer: z.unknown()}))});

/** Puts questions to an agent: in batches, a few calls at a time, within the limits of one run. */
export class Caller implements Answerer {
	readonly author: string;
	readonly auditTokens: number | undefined;
	readonly fallBack: Answerer['fallBack'];
	/** One for each call that was answered. */
	readonly usages: Usage[] = [];
	readonly #setup: Setup;
	#calls = 0;
	#spent = 0;

	constructor(setup: Setup) {
		this.#setup = setup;
		this.author = setup.agent.author;
		this.auditTokens = setup.limits.auditTokens;
		this.fallBack = setup.agent.mayNotKnowAudit
			? cause => setup.listener.onNotice(`${cause}. It is asked about pairs of notes instead.`)
			: undefined;
	}

	get calls(): number {
		return this.#calls;
	}

	async answer(questions: readonly Question[], take: Take): Promise<void> {
		const {agent, limits, listener} = this.#setup;
		const batches = packBatches(questions, limits.batchTokens, limits.calls - this.#calls);
		if (batches.length === 0) return;

		const started = Date.now();
		const timeout = AbortSignal.timeout(
			Math.min(Math.max(0, Math.ceil(limits.minutes * 60_000 - this.#spent)), maxTimeoutMs),
		);
		const failure = new AbortController();
		const signal = AbortSignal.any([timeout, failure.signal, ...(listener.signal ? [listener.signal] : [])]);
		const queue = batches.entries();
		const work = async (): Promise<void> => {
			for (const [place, batch] of queue) await this.#call(batch, `${place + 1} of ${batches.length}`, take, signal);
		};
		// The first failure stops the other calls, and is reported once they have all ended.
		const workers = Array.from({length: agent.isLocal ? 1 : callsAtOnce}, work);
		await Promise.all(workers.map(worker => worker.catch(error => failure.abort(error))));
		this.#spent += Date.now() - started;
		if (!failure.signal.aborted) return;
		if (signal.reason !== timeout.reason) throw signal.reason;
		throw new AgentError(
			`${this.author} timed out after ${plural(limits.minutes, 'minute')}`,
			'Run again, or raise --timeout.',
		);
	}

	async #call(batch: Batch, place: string, take: Take, signal: AbortSignal): Promise<void> {
		const {agent, houseStyle, log, listener} = this.#setup;
		signal.throwIfAborted();
		const request = requestFor(batch, houseStyle);
		if (this.#calls++ === 0 && log.isFirstUse) listener.onNotice(disclosure(agent, log));
		listener.onProgress(`Asking ${this.author} ${plural(batch.length, `${request.kind} question`)}: call ${place}`);

		const reply = await this.#logged(request, signal);
		this.usages.push(reply.usage);
		const answers = answersIn(reply, batch[0].kind);
		if (!answers) {
			const fault = reply.isCutShort ? 'was cut short' : 'did not answer with the JSON that was asked for';
			const excerpt = shorten(maskSecrets(reply.text), 80);
			throw new AgentError(`${this.author} ${fault}: "${excerpt}"`, reply.hint ?? 'Try another --model.');
		}
		if (reply.isCutShort && reply.hint) listener.onNotice(`The reply of ${this.author} was cut short. ${reply.hint}`);
		for (const [index, question] of batch.entries())
			take(question, answers.find(({id}) => id === idInCall(index))?.answer);
	}

	async #logged(request: Request, signal: AbortSignal): Promise<Reply> {
		const {agent, log} = this.#setup;
		const finish = log.start(request);
		try {
			const reply = await agent.call(request, signal);
			finish({reply: reply.json ?? reply.text, usage: reply.usage});
			return reply;
		} catch (error) {
			finish({error: describeCause(error)});
			throw error;
		}
	}
}

function answersIn({json, text}: Reply, {salvage}: Kind): z.infer<typeof replySchema>['answers'] | undefined {
	const answers = replySchema.safeParse(json).data?.answers;
	const answer = answers ? undefined : salvage?.(text, json);
	return answer === undefined ? answers : [{id: idInCall(0), answer}];
}

function disclosure({destination}: Agent, log: CallLog): string {
	return `Notes of this KB, their index lines, its inbox, fetched sources, DREAM.md and the instruction files of its repository and your own global ones, such as CLAUDE.md, are being sent, with secrets masked, to ${destination}. --show-prompt shows what goes, and ${log.file} keeps what went.`;
}
