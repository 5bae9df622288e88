import {groupBy} from '../support/collections.ts';

export type Commit = {
	readonly id: string;
	readonly parent: string | undefined;
	/** When it was committed, in milliseconds. */
	readonly time: number;
	readonly message: string;
};

/** What one commit did to one file. `before` is its blob until then, if it had one. */
export type Change = {
	readonly commit: Commit;
	readonly path: string;
	readonly before: string | undefined;
	readonly isDeletion: boolean;
};

/** Every list is newest first. */
export type Log = {
	readonly commits: readonly Commit[];
	readonly changes: readonly Change[];
	readonly changesByPath: ReadonlyMap<string, readonly Change[]>;
};

export const maxCommits = 20_000;

/** These override whatever a config says of the output, and keep its drivers from running. */
export const plainDiff = ['--root', '--no-color', '--no-ext-diff', '--no-textconv', '--no-relative'];

/** Looking for renames would read blobs, which a partial clone lacks. */
export const plainLog = ['log', '--date-order', '--no-renames', '--no-follow', '--encoding=UTF-8', ...plainDiff];

export const logArguments = [
	...plainLog,
	`--max-count=${maxCommits}`,
	'--raw',
	'--no-abbrev',
	'-z',
	'--format=%H %ct %P%n%B',
];

export function parseLog(output: string): Log {
	const commits: Commit[] = [];
	const changes: Change[] = [];
	const fields = output.split('\0');
	for (let index = 0; index < fields.length; index++) {
		const [head = '', ...message] = (fields[index] ?? '').trimStart().split('\n');
		const commit = commits.at(-1);
		if (commit && head.startsWith(':')) {
			const [mode = '', , before, , status] = head.split(' ');
			const path = fields[++index] ?? '';
			changes.push({commit, path, before: mode.startsWith(':100') ? before : undefined, isDeletion: status === 'D'});
		} else if (head !== '') {
			const [id = '', seconds, parent] = head.split(' ');
			commits.push({id, parent: parent || undefined, time: Number(seconds) * 1000, message: message.join('\n')});
		}
	}
	return {commits, changes, changesByPath: groupBy(changes, ({path}) => path)};
}

/** The commits that HEAD's branch has pointed at, without those that a merge brought in. */
export function mainLineOf({commits}: Log): Commit[] {
	const line: Commit[] = [];
	for (const commit of commits) if (line.length === 0 || line.at(-1)?.parent === commit.id) line.push(commit);
	return line;
}

export function shortId({id}: Commit): string {
	return id.slice(0, 7);
}
