import {displayName} from '../source/kb/kb.ts';
import type {Note} from '../source/note/note.ts';
import {skip} from '../source/pass/answers.ts';
import {acceptedIn, decidedIn, type Plan} from '../source/pass/plan.ts';
import {Planner} from '../source/pass/planner.ts';
import {cancelled} from '../source/pass/report.ts';
import {type Hit, searchByWords} from '../source/recall/search.ts';
import {forgetStage, whyNotForgettable} from '../source/stages/forget.ts';
import {applyPlan} from '../source/store/apply.ts';
import {purgeNotes, removedNotes} from '../source/store/purge.ts';
import {assertWritable, recoverIfNeeded} from '../source/store/writer.ts';
import {UsageError} from '../source/support/errors.ts';
import {plural, shellQuote} from '../source/support/text.ts';
import {chooseKb} from './shared/choose-kb.ts';
import {findNotes} from './shared/find-notes.ts';
import type {KbFlags} from './shared/flags.ts';
import {contextFor, readKb} from './shared/open-pass.ts';
import {print, printJson, tell, warn} from './shared/output.ts';
import {type Prompter, withPrompter} from './shared/prompter.ts';

export type ForgetFlags = KbFlags & {
	readonly purge?: boolean;
	readonly plain?: boolean;
	readonly offline?: boolean;
	readonly semantic?: boolean;
};

/** Nobody reads more weak matches than this. */
const mostWeakMatches = 5;

/** `dream forget "<query>"`: asks about each match, then deletes the approved ones in one run. */
export async function forget(query: string, path: string | undefined, flags: ForgetFlags): Promise<void> {
	if (query.trim() === '')
		throw new UsageError('The query is empty', 'Say what to forget: dream forget "old deploy steps"');
	const root = await chooseKb(path, flags);
	if (!flags.json) {
		assertWritable(root);
		await recoverIfNeeded(root, warn);
	}
	const loaded = readKb(root, flags);
	const hits = worthAsking(await findNotes(loaded, query, flags));
	if (flags.json) {
		printJson({
			version: 1,
			kb: root,
			matches: hits.map(({note, isStrong}) => ({
				note: note.path,
				title: note.title,
				strong: isStrong,
				pinned: note.fields.pinned,
			})),
		});
		return;
	}

	const inHistory = flags.purge ? searchByWords(removedNotes(root), query).filter(({isStrong}) => isStrong) : [];
	if (hits.length + inHistory.length === 0) {
		print(`No notes match "${query}".`);
		return;
	}
	for (const {note} of hits)
		if (whyNotForgettable(note)) warn(`${note.path} matches, but stays: ${whyNotForgettable(note)}.`);
	if (flags.purge) warn('With --purge, a note is erased from history too, and cannot be brought back.');

	const planner = new Planner([forgetStage(hits)], contextFor(loaded, flags));
	const {plan, erased} = await withPrompter(async prompter => ({
		plan: await askAboutMatches(planner, prompter),
		erased: await askAboutRemoved(
			inHistory.map(({note}) => note),
			prompter,
		),
	}));
	const forgotten = acceptedIn(plan).flatMap(({proposal}) => proposal.notes);
	if (forgotten.length + erased.length === 0) {
		print(cancelled);
		return;
	}
	if (forgotten.length > 0) await applyPlan(plan, {command: 'forget', today: planner.context.today, notify: warn});
	if (flags.purge) await purgeNotes(root, [...forgotten, ...erased], warn);
	print(`${flags.purge ? 'Erased' : 'Forgot'} ${plural(forgotten.length + erased.length, 'note')}.`);
	if (!flags.purge) tell(`To take it back: dream undo ${shellQuote(root)}`);
}

function worthAsking(hits: readonly Hit[]): Hit[] {
	return [
		...hits.filter(({isStrong}) => isStrong),
		...hits.filter(({isStrong}) => !isStrong).slice(0, mostWeakMatches),
	];
}

async function askAboutMatches(planner: Planner, prompter: Prompter): Promise<Plan> {
	const decide = (): boolean => false;
	const answers = new Map<string, string>();
	for (const {proposal} of decidedIn(await planner.plan({decide}))) {
		const byDefault = proposal.trust !== 'optional';
		const question = `[note:${displayName(planner.context.loaded.kb, proposal.notes[0] ?? '')}] — "${proposal.summary}" ${byDefault ? '[Y/n]' : '[y/N]'}`;
		answers.set(proposal.id, (await prompter.confirm(question, byDefault, process.stdout)) ? 'accept' : skip);
	}
	return planner.plan({decide, answers});
}

async function askAboutRemoved(notes: readonly Note[], prompter: Prompter): Promise<string[]> {
	if (notes.length > 0) tell('Already removed, and still in history:');
	const erased: string[] = [];
	for (const note of notes) {
		if (await prompter.confirm(`[note:${note.path}] — "${note.title}" [y/N]`, false, process.stdout))
			erased.push(note.path);
	}
	return erased;
}
