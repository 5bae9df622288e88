import type {Match} from '../../components/Forget.tsx';
import {underHeadings} from '../../source/kb/entries/headings.ts';
import {displayName} from '../../source/kb/kb.ts';
import type {Note} from '../../source/note/note.ts';
import {skip} from '../../source/pass/answers.ts';
import {decidedIn, type Plan} from '../../source/pass/plan.ts';
import type {Planner} from '../../source/pass/planner.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {describeWhatElseGoes} from '../../source/stages/forget/also-goes.ts';
import type {Target} from '../../source/stages/forget/inbox.ts';
import {print, tell} from '../cli/output.ts';
import {withPrompter} from '../cli/prompter.ts';
import {usesScreen} from '../cli/terminal.ts';

export type AskFlags = {readonly purge?: boolean; readonly plain?: boolean};

const onlyInHistory = 'Already removed, and still in history';

/** `removed` are the matches that only history still holds. */
export async function askAboutMatches(
	planner: Planner,
	{query, hits, removed}: {query: string; hits: readonly Target[]; removed: readonly Note[]},
	flags: AskFlags,
): Promise<{plan: Plan; erased: Note[]}> {
	const {loaded} = planner.context;
	// An emptied heading goes with the entries that were asked about.
	const decide = ({meta}: Proposal): boolean => meta.section === 'other';
	const proposals = decidedIn(await planner.plan({decide})).map(({proposal}) => proposal);
	const matches = [
		...proposals.map(({notes: [origin = ''], summary, reason, trust}) => {
			const hit = hits.find(({note}) => note.origin === origin);
			return {
				...questionAbout(displayName(loaded.kb, origin), summary, trust !== 'optional'),
				reason,
				note: hit?.note ?? loaded.byOrigin(origin),
				whatElseGoes: hit && describeWhatElseGoes(hit.note, hit.items.slice(1), query),
			};
		}),
		...removed.map(note => ({
			...questionAbout(note.path, underHeadings(note, note.title), false),
			reason: `${onlyInHistory}.`,
			note,
		})),
	];
	const verdicts =
		usesScreen(flags) && matches.length > 0
			? await askOnScreen(matches, flags)
			: await askInLines(matches, proposals.length);
	const answers = new Map(proposals.map(({id}, index) => [id, verdicts[index] ? 'accept' : skip] as const));
	return {
		plan: await planner.plan({decide, answers}),
		erased: removed.filter((_note, index) => verdicts[proposals.length + index]),
	};
}

function questionAbout(name: string, title: string, byDefault: boolean): Pick<Match, 'question' | 'byDefault'> {
	return {question: `[note:${name}] — "${title}" ${byDefault ? '[Y/n]' : '[y/N]'}`, byDefault};
}

/** The questions and their answers stay in the scrollback, as they do in line mode. */
async function askOnScreen(matches: readonly Match[], {purge = false}: AskFlags): Promise<readonly boolean[]> {
	const verdicts = await (await import('../../components/Forget.tsx')).askToForget(matches, purge);
	for (const [index, isYes] of verdicts.entries()) print(`${matches[index]?.question} ${isYes ? 'y' : 'n'}`);
	return verdicts;
}

function askInLines(matches: readonly Match[], firstRemoved: number): Promise<boolean[]> {
	return withPrompter(async prompter => {
		const verdicts: boolean[] = [];
		for (const [index, {question, byDefault, whatElseGoes}] of matches.entries()) {
			if (index === firstRemoved) tell(`${onlyInHistory}:`);
			if (whatElseGoes) tell(whatElseGoes);
			verdicts.push(await prompter.confirm(question, byDefault, process.stdout));
		}
		return verdicts;
	});
}
