import type {Draft} from '../kb/draft.ts';
import {groupBy, sumBy} from '../support/collections.ts';
import {estimateTokens, formatNumber, plural} from '../support/text.ts';
import {acceptedIn, changesBetween, decidedIn, type Plan} from './plan.ts';
import type {Proposal} from './proposal.ts';
import {unreportedIn} from './report.ts';

type Size = {readonly files: number; readonly characters: number; readonly tokens: number};

/** The size of the notes before and after, and what became of the claims in the files that change. */
type Summary = {
	readonly before: Size;
	readonly after: Size;
	readonly claims: {readonly kept: number; readonly covered: number; readonly removed: number};
};

export function summarize(plan: Plan): Summary {
	const changed = changesBetween(plan.before, plan.after).flatMap(({before}) =>
		before && before.role !== 'state' ? before : [],
	);
	const covered = sumBy(plan.steps, step => step.covered);
	const removed = sumBy(plan.steps, step => step.removed);
	const kept = Math.max(0, sumBy(changed, note => note.claims.length) - covered - removed);
	return {before: sizeOf(plan.before), after: sizeOf(plan.after), claims: {kept, covered, removed}};
}

export function formatSummary({before, after, claims}: Summary): string {
	const change = (key: keyof Size): string => `${formatNumber(before[key])} → ${formatNumber(after[key])}`;
	return [
		`Notes ${change('files')}, characters ${change('characters')}, tokens about ${change('tokens')}.`,
		`Loss check passed: ${plural(claims.kept, 'claim')} kept, ${claims.covered} covered by another, ${claims.removed} removed or reworded as proposed.`,
	].join('\n');
}

/** What the report leaves out: other pending changes, and how many optional proposals and findings there are. */
export function describeTheRest(plan: Plan): string[] {
	const others = groupBy(unreportedIn(plan), ({stage}) => stage);
	const optional = decidedIn(plan).filter(({proposal, choice}) => !choice && proposal.trust === 'optional').length;
	const examples = (items: readonly Proposal[]): string =>
		items
			.slice(0, 3)
			.map(({summary}) => summary)
			.join('; ') + (items.length > 3 ? '; …' : '');
	return [
		...[...others].map(([stage, items]) => `Also pending, ${stage} (${items.length}): ${examples(items)}`),
		...describeAuthors(plan),
		...describeWaiting(plan),
		...noticesOf(plan),
		...(optional > 0 ? [`${plural(optional, 'optional proposal')} left unticked: review them in a terminal.`] : []),
		...(plan.findings.length > 0 ? [`${plural(plan.findings.length, 'finding')}: see dream check.`] : []),
	];
}

/** The ticked corrections that this way of running has left for another command. */
export function describeWaiting(plan: Plan): string[] {
	const left = decidedIn(plan).flatMap(({proposal, choice}) =>
		!choice && proposal.trust !== 'optional' ? proposal : [],
	);
	return [...groupBy(left, ({meta}) => meta.waitsFor)].flatMap(([command, {length}]) =>
		command ? `${plural(length, 'correction')} ${length === 1 ? 'waits' : 'wait'} for you: see ${command}.` : [],
	);
}

export function noticesOf(plan: Plan): string[] {
	return acceptedIn(plan).flatMap(({proposal}) => proposal.notices ?? []);
}

/** The report's format has no place to say that a proposal is a model's. */
function describeAuthors(plan: Plan): string[] {
	const listed = decidedIn(plan).flatMap(({proposal, choice}) =>
		proposal.author && (choice || proposal.contenders) ? proposal : [],
	);
	return [...groupBy(listed, ({author}) => author)].map(([author, proposals]) => {
		const counts = [...groupBy(proposals, ({stage}) => stage)].map(([stage, some]) => `${stage} (${some.length})`);
		return `Proposed by the model ${author}: ${counts.join(', ')}.`;
	});
}

function sizeOf({notes, noteFiles, entryFiles}: Draft): Size {
	const files = [...noteFiles, ...entryFiles.map(({file}) => file)];
	return {
		files: notes.length,
		characters: sumBy(files, ({text}) => text.length),
		tokens: sumBy(files, ({text}) => estimateTokens(text)),
	};
}
