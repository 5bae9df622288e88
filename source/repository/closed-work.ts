import type {History} from './history.ts';
import {type Commit, shortId} from './log.ts';
import type {WorkReference} from './references.ts';
import type {Verdicts} from './verdict.ts';

/** The words by which GitHub and GitLab close an issue. */
const closing = /(?<!(?:not|partly|partially|partial) )\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)\b/gi;

/** Work that a note calls open and the log has ended. Its date is not asked: such a line often comes with the merge. */
export async function findClosedWork(history: History, references: readonly WorkReference[]): Promise<Verdicts> {
	const merged = new Map<number, Commit>();
	const closed = new Map<number, Commit>();
	for (const commit of references.length === 0 ? [] : (await history.log()).commits) {
		const subject = commit.message.split('\n', 1)[0] ?? '';
		const merge = /^Merge pull request #(\d+)|\(#(\d+)\)\s*$/.exec(subject);
		if (merge) merged.set(Number(merge[1] ?? merge[2]), commit);
		for (const [, number] of commit.message.matchAll(closing)) closed.set(Number(number), commit);
	}

	return references.flatMap(reference => {
		const {text, number, isIssue, hasVerb} = reference;
		// A subject may end in the number of an issue that it only works on.
		const merge = isIssue ? undefined : merged.get(number);
		const commit = merge ?? closed.get(number);
		if (!commit) return [];
		const status = `${merge ? 'merged' : 'closed'} in commit ${shortId(commit)}`;
		const replacement = hasVerb ? `was ${status}` : status;
		return [[reference, {message: `${text} is no longer open: it was ${status}.`, replacement}]];
	});
}
