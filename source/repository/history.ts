import path from 'node:path';
import {readIfPresent} from '../support/files.ts';
import {readGit, readGitBytes} from '../support/git.ts';
import {digest} from '../support/hash.ts';
import {lazy} from '../support/memoize.ts';
import {type Log, logArguments, parseLog} from './log.ts';

/** Nothing, if git cannot read a commit there. */
export async function openHistory(folder: string, maxMilliseconds: number): Promise<History | undefined> {
	const output = await readGit(folder, ['rev-parse', '--show-toplevel', '--git-path', 'shallow', '--verify', 'HEAD']);
	const [top, shallowFile, head] = output?.split('\n') ?? [];
	if (!top || !shallowFile || !head) return undefined;
	const cuts = readIfPresent(path.resolve(folder, shallowFile))?.toString() ?? '';
	return new History({top: path.resolve(top), head, cuts}, maxMilliseconds);
}

/** `cuts` lists the commits at which a shallow clone ends. */
type Checkout = {readonly top: string; readonly head: string; readonly cuts: string};

/** The past of one repository, up to `head`. What git cannot tell is left out, and noted. */
export class History {
	readonly top: string;
	readonly head: string;
	readonly isShallow: boolean;
	/** Changes whenever the history does. */
	readonly revision: string;
	/** Whether something that was asked for is not in this clone. */
	hasGaps = false;
	/** Whether the time ran out, so that another try may find more. */
	isCutShort = false;
	readonly #deadline: number;

	constructor({top, head, cuts}: Checkout, maxMilliseconds: number) {
		this.top = top;
		this.head = head;
		this.isShallow = cuts !== '';
		this.revision = digest(top, head, cuts);
		this.#deadline = performance.now() + maxMilliseconds;
	}

	readonly log = lazy(async (): Promise<Log> => parseLog(await this.read([...logArguments, this.head, '--'])));

	/** The files at `head`, each with its blob. Nothing is known to have gone unless this was read. */
	readonly files = lazy(async (): Promise<ReadonlyMap<string, string>> => {
		const entries = (await this.read(['ls-tree', '-r', '-z', this.head])).matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g);
		return new Map([...entries].map(([, type, id = '', file = '']) => [file, type === 'blob' ? id : '']));
	});

	async read(args: readonly string[], input?: string): Promise<string> {
		return (await this.readBytes(args, input))?.toString() ?? '';
	}

	async readBytes(args: readonly string[], input?: string): Promise<Buffer | undefined> {
		const timeout = Math.ceil(this.#deadline - performance.now());
		const output = timeout > 0 ? await readGitBytes(this.top, args, {input, timeout}) : undefined;
		if (!output && this.hasTimeLeft()) this.hasGaps = true;
		return output;
	}

	hasTimeLeft(): boolean {
		this.isCutShort ||= performance.now() >= this.#deadline;
		return !this.isCutShort;
	}
}
