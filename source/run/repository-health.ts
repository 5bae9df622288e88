import path from 'node:path';
import {healthOf, mostHarmfulFirst, type Problem} from '../pass/health.ts';
import type {Plan} from '../pass/plan.ts';
import {uniqueBy} from '../support/collections.ts';

/** What is wrong in several KBs, with paths from one folder. They share instruction files, so each problem is told once. */
export function healthFrom(root: string, plans: readonly Plan[]): Problem[] {
	const problems = plans.flatMap(plan => {
		const rebase = (name: string): string =>
			path.relative(root, path.join(plan.before.kb.root, name)).replaceAll(path.sep, '/');
		return healthOf(plan).map(problem => ({
			...problem,
			notes: problem.notes.map(rebase),
			evidence: problem.evidence.map(each => ({...each, note: rebase(each.note)})),
		}));
	});
	return uniqueBy(
		problems,
		({rule, notes, message, evidence}) => `${rule} ${notes} ${evidence[0]?.line} ${message}`,
	).sort(mostHarmfulFirst);
}
