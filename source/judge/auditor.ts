import type {AuditResult, PoseAudit, Question} from '../pass/question.ts';
import {readReply} from '../pass/rejection.ts';
import {AgentError} from './agent-error.ts';
import type {AnswerCache} from './answer-cache.ts';
import type {Answerer, Take} from './answerer.ts';

type Setup = {
	readonly cache: AnswerCache;
	readonly answerer: Answerer;
	readonly put: (questions: readonly Question[], take: Take) => Promise<void>;
	readonly reject: (question: Question, problems: readonly string[]) => void;
};

/** A subject that an audit has read is kept with those whose pairs were judged, under this prefix. */
const auditedMark = 'audited ';

/** Puts the audit of one run, and records what it found and which notes it has read. */
export class Auditor {
	/** Whether the audit stands in for the questions about pairs and notes. */
	isInUse = false;
	readonly #setup: Setup;
	#hasRun = false;
	#failed: readonly Question[] = [];

	constructor(setup: Setup) {
		this.#setup = setup;
	}

	async run(pose: PoseAudit): Promise<void> {
		const {cache, answerer, put} = this.#setup;
		if (this.#hasRun || answerer.auditTokens === undefined) return;
		this.#hasRun = true;
		const isUnread = (subject: string): boolean => cache.surveyed.get(auditedMark + subject) !== answerer.author;
		const questions = await pose(isUnread, answerer.auditTokens);
		const putOpen = (some: readonly Question<AuditResult>[]): Promise<void> =>
			put(
				some.filter(question => this.#answerTo(question) === undefined),
				(question, reply) => this.#take(question as Question<AuditResult>, reply),
			);
		const isRefused = (): boolean =>
			answerer.fallBack !== undefined && questions.some(each => this.#answerTo(each) === null);

		try {
			// A program from before the audit may not know it, so the first question goes alone.
			if (answerer.fallBack && !isRefused()) await putOpen(questions.slice(0, 1));
			if (!isRefused()) await putOpen(questions);
		} catch (error) {
			if (!(error instanceof AgentError) || !answerer.fallBack) throw error;
			answerer.fallBack(error.message);
			this.#failed = questions.filter(question => this.#answerTo(question) === undefined).slice(0, 1);
			return;
		}
		this.isInUse = !isRefused();
		if (this.isInUse) this.#markAsRead(questions);
	}

	/** Called once the fallback has worked. Only then is a failure not worth another try. */
	rememberFailure(): void {
		for (const question of this.#failed) this.#record(question, null);
		this.#failed = [];
	}

	#take(question: Question<AuditResult>, reply: unknown): void {
		const {cache, answerer, reject} = this.#setup;
		if (reply === undefined && answerer.fallBack) {
			answerer.fallBack(`${answerer.author} passed over the audit`);
			this.#record(question, null);
			return;
		}
		const {result, problems} = readReply(question, reply);
		const {toKeep = [], isPartial = true} = result?.value ?? {};
		cache.add(toKeep.map(kept => ({version: 1, kept, author: answerer.author, isSubmitted: false})));
		this.#record(question, result ? (isPartial ? 'partial' : 'whole') : null);
		reject(question, problems);
	}

	/** A long note is in several questions, and has been read when all of them have a whole answer. */
	#markAsRead(questions: readonly Question[]): void {
		const {cache, answerer} = this.#setup;
		const unread = new Set(questions.flatMap(each => (this.#answerTo(each) === 'whole' ? [] : each.subjects)));
		const read = new Set(questions.flatMap(({subjects}) => subjects.filter(subject => !unread.has(subject))));
		cache.add([...read].map(subject => ({version: 1, surveyed: auditedMark + subject, author: answerer.author})));
	}

	#record({id}: Question, reply: 'whole' | 'partial' | null): void {
		const {cache, answerer} = this.#setup;
		cache.add([{version: 1, question: id, author: answerer.author, isSubmitted: false, reply}]);
	}

	#answerTo({id}: Question): unknown {
		const {cache, answerer} = this.#setup;
		const answer = cache.answers.get(id);
		return answer?.author === answerer.author ? answer.reply : undefined;
	}
}
