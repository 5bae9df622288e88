import type {AuditResult, PoseAudit, Question} from '../pass/question.ts';
import {readReply} from '../pass/rejection.ts';
import {unique} from '../support/collections.ts';
import {AgentError} from './agent-error.ts';
import type {AnswerCache} from './answer-cache.ts';
import type {Answerer, Take} from './answerer.ts';
import {isMadeId} from './note-ids.ts';

type Setup = {
	readonly cache: AnswerCache;
	readonly answerer: Answerer;
	readonly put: (questions: readonly Question[], take: Take) => Promise<void>;
	readonly reject: (question: Question, problems: readonly string[]) => void;
};

/** Subjects are recorded with those whose pairs were judged, under a prefix that says what became of their audit. */
type Mark = 'audited' | 'refused';

/** Puts the audit of one run, and records what it found and which notes it has read. */
export class Auditor {
	/** Whether the audit stands in for the questions about pairs and notes. */
	isInUse = false;
	readonly #setup: Setup;
	#hasRun = false;
	#unrecordedRefusals: readonly string[] = [];

	constructor(setup: Setup) {
		this.#setup = setup;
	}

	async run(pose: PoseAudit): Promise<void> {
		const {answerer} = this.#setup;
		if (this.#hasRun || answerer.auditTokens === undefined) return;
		this.#hasRun = true;
		const questions = await pose(subject => !this.#has('audited', subject), answerer.auditTokens);
		const subjects = questions.flatMap(question => question.subjects);
		// A program that has refused is tried again only for what its owner has written since.
		const untried = subjects.filter(subject => !this.#has('refused', subject));
		if (untried.length < subjects.length && untried.every(isMadeId)) return;

		const open = questions.filter(question => this.#answerTo(question) === undefined);
		try {
			// A program from before the audit may not know it, so the first question goes alone.
			for (const some of answerer.fallBack ? [open.slice(0, 1), open.slice(1)] : [open])
				await this.#setup.put(some, (question, reply) => this.#take(question as Question<AuditResult>, reply));
		} catch (error) {
			if (!(error instanceof AgentError) || !answerer.fallBack) throw error;
			answerer.fallBack(error.message);
			this.#unrecordedRefusals = subjects;
			return;
		}
		this.isInUse = true;
		// A long note is in several questions, and has been read when all of them have a whole answer.
		const unread = new Set(questions.flatMap(each => (this.#answerTo(each) === 'whole' ? [] : each.subjects)));
		this.#mark(
			'audited',
			subjects.filter(subject => !unread.has(subject)),
		);
	}

	/** Called when a smaller question is answered. Until then, the program may have failed for some passing cause. */
	recordRefusals(): void {
		this.#mark('refused', this.#unrecordedRefusals);
		this.#unrecordedRefusals = [];
	}

	#take(question: Question<AuditResult>, reply: unknown): void {
		const {cache, answerer, reject} = this.#setup;
		const {author, fallBack} = answerer;
		const {result, problems} = readReply(question, reply);
		if (!result && fallBack)
			throw new AgentError(`${author} gave no audit`, 'To see what it was given, add --show-prompt.');
		const {toKeep = [], isPartial = true} = result?.value ?? {};
		cache.add([
			...toKeep.map(kept => ({version: 1 as const, kept, author, isSubmitted: false})),
			{version: 1, question: question.id, author, isSubmitted: false, reply: isPartial ? 'partial' : 'whole'},
		]);
		reject(question, problems);
	}

	#answerTo({id}: Question): unknown {
		const {cache, answerer} = this.#setup;
		const answer = cache.answers.get(id);
		return answer?.author === answerer.author ? answer.reply : undefined;
	}

	#mark(mark: Mark, subjects: readonly string[]): void {
		const {cache, answerer} = this.#setup;
		cache.add(unique(subjects).map(subject => ({version: 1, surveyed: `${mark} ${subject}`, author: answerer.author})));
	}

	#has(mark: Mark, subject: string): boolean {
		const {cache, answerer} = this.#setup;
		return cache.surveyed.get(`${mark} ${subject}`) === answerer.author;
	}
}
