import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Note} from '../note/note.ts';
import type {CheckedAnswer, Judge, Kept, Permits, PoseAudit, Question} from '../pass/question.ts';
import {readReply} from '../pass/rejection.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {uniqueBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {AnswerCache, type CachedAnswer} from './answer-cache.ts';
import type {Answerer, Take} from './answerer.ts';
import {Auditor} from './auditor.ts';
import {NoteIds} from './note-ids.ts';

/** `asksOnRequest` has the questions asked that an audit leaves to the owner's request. */
type Options = {readonly answerer?: Answerer; readonly permits?: Permits; readonly asksOnRequest?: boolean};

const noPermits: Permits = {rewording: false, forgetting: false, rules: false};

/** The judge of one run: the cache, and whoever can add to it. */
export class CachedJudge implements Judge {
	readonly permits: Permits;
	/** The questions that this run wanted answered and that still are not, most urgent first. */
	readonly open = new Map<string, Question>();
	readonly rejections: Finding[] = [];
	readonly #cache: AnswerCache;
	readonly #noteIds: NoteIds;
	readonly #answerer: Answerer | undefined;
	readonly #auditor: Auditor | undefined;
	readonly #asksOnRequest: boolean;
	readonly #readingsOf = memoize((question: Question) =>
		memoize(({reply}: CachedAnswer) => readReply(question, reply).result),
	);
	#hasStoppedAsking = false;

	constructor(loaded: Draft, {answerer, permits = noPermits, asksOnRequest = false}: Options = {}) {
		this.#cache = new AnswerCache(loaded.kb.root);
		this.#noteIds = new NoteIds(this.#cache, loaded);
		this.#answerer = answerer;
		this.#asksOnRequest = asksOnRequest;
		this.permits = permits;
		this.#auditor =
			answerer &&
			new Auditor({
				cache: this.#cache,
				answerer,
				put: (questions, take) => this.#put(questions, take),
				reject: (question, problems) => this.#reject(question, problems),
			});
	}

	get kept(): readonly CheckedAnswer<unknown>[] {
		return this.#cache.kept;
	}

	identify(draft: Draft, note: Note, aspect?: 'listing'): string {
		return this.#noteIds.idOf(draft, note, aspect);
	}

	isWrittenByDream(draft: Draft, note: Note): boolean {
		return this.#noteIds.isMade(draft, note);
	}

	async ask(questions: readonly Question[]): Promise<void> {
		await this.#put(questions.filter(question => this.#isWanted(question)));
	}

	async audit(pose: PoseAudit): Promise<void> {
		await this.#auditor?.run(pose);
		// The smaller questions have taken its place.
		if (!this.#auditor?.isInUse) for (const {id, kind} of this.open.values()) if (kind.isAudit) this.open.delete(id);
	}

	async survey(questions: readonly Question[], subjects: readonly string[]): Promise<void> {
		if (this.#auditor?.isInUse) return;
		const isNew = (subject: string): boolean => !this.#counts(this.#cache.surveyed.get(subject));
		const due = questions.filter(question => question.subjects.some(isNew) && this.#isWanted(question));
		// When dream has changed a quoted sentence, as by moving a link, the conflict must not just vanish.
		const lapsed = questions.filter(
			question => this.#cache.answers.get(question.id)?.reply && !this.answerTo(question),
		);
		await this.#put([...lapsed, ...due]);
		const author = this.#answerer?.author;
		if (author === undefined || this.#hasStoppedAsking) return;
		const waiting = new Set(due.flatMap(question => (this.#isWanted(question) ? question.subjects : [])));
		const done = subjects.filter(subject => isNew(subject) && !waiting.has(subject));
		this.#cache.add(done.map(surveyed => ({version: 1, surveyed, author})));
	}

	answerTo<Value>(question: Question<Value>): CheckedAnswer<Value> | undefined {
		const answer = this.#cache.answers.get(question.id);
		// A cached reply is checked anew against today's text, and lapses if it no longer fits.
		const result = answer?.reply ? this.#readingsOf(question)(answer) : undefined;
		return answer && result && {value: result.value as Value, author: answer.author, isSubmitted: answer.isSubmitted};
	}

	/** Keeps a client's answer for the next review if all of it passes, and otherwise says what is wrong with it. */
	submit(question: Question, reply: unknown, author: string): readonly string[] {
		const {problems} = readReply(question, reply);
		if (problems.length === 0) this.#cache.add([{version: 1, question: question.id, author, isSubmitted: true, reply}]);
		return problems.map(maskSecrets);
	}

	/** Keeps what a client proposes for the next review. */
	keep(proposed: readonly Kept[], author: string): void {
		this.#cache.add(proposed.map(kept => ({version: 1, kept, author, isSubmitted: true})));
	}

	/** From now on nothing is asked, so planning again costs no call. */
	stopAsking(): void {
		this.#hasStoppedAsking = true;
	}

	carryIdsForward(after: Draft): void {
		this.#noteIds.carryIdsForward(after);
	}

	async #put(questions: readonly Question[], take?: Take): Promise<void> {
		if (this.#hasStoppedAsking) return;
		const fresh = uniqueBy(questions, ({id}) => id).filter(({id}) => !this.open.has(id));
		for (const question of fresh) this.open.set(question.id, question);
		const answerer = this.#answerer;
		await answerer?.answer(fresh, (question, reply) => {
			this.open.delete(question.id);
			if (take) take(question, reply);
			else this.#take(question, reply, answerer.author);
		});
	}

	#take(question: Question, reply: unknown, author: string): void {
		const {result, problems} = reply === undefined ? {problems: ['it was left out']} : readReply(question, reply);
		this.#cache.add([{version: 1, question: question.id, author, isSubmitted: false, reply: result ? reply : null}]);
		this.#auditor?.recordRefusals();
		this.#reject(question, problems);
	}

	#reject(question: Question, problems: readonly string[]): void {
		const {name} = question.kind;
		for (const problem of problems) {
			const message = maskSecrets(
				`An answer to ${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name} question was rejected, because ${problem}.`,
			);
			this.rejections.push({rule: 'answer-rejected', severity: 'info', notes: question.notes, message, evidence: []});
		}
	}

	#isWanted({id, isOptional, kind: {besideAudit}}: Question): boolean {
		if (this.#auditor?.isInUse && besideAudit && !(besideAudit === 'on request' && this.#asksOnRequest)) return false;
		const answer = this.#cache.answers.get(id);
		if (isOptional || answer?.isSubmitted) return false;
		return this.#answerer ? answer?.author !== this.#answerer.author : !answer?.reply;
	}

	/** Someone who names an agent wants that agent's opinion, so another's survey does not count. */
	#counts(author: string | undefined): boolean {
		return author !== undefined && (!this.#answerer || author === this.#answerer.author);
	}
}
