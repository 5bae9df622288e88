import type {Match} from '../components/Forget.tsx';
import type {Draft} from '../source/kb/draft.ts';
import {headingsOver, underHeadings} from '../source/kb/entries/headings.ts';
import {displayName} from '../source/kb/kb.ts';
import type {Note} from '../source/note/note.ts';
import {skip} from '../source/pass/answers.ts';
import {acceptedIn, decidedIn, type Plan} from '../source/pass/plan.ts';
import {Planner} from '../source/pass/planner.ts';
import type {Proposal} from '../source/pass/proposal.ts';
import {cancelled} from '../source/pass/report.ts';
import {searchByWords} from '../source/recall/search.ts';
import {contextFor} from '../source/run/open-pass.ts';
import {prepareToWrite} from '../source/run/prepare-to-write.ts';
import {readKb, readKbToChange} from '../source/run/read-kb.ts';
import {describeWhatElseGoes} from '../source/stages/forget/also-goes.ts';
import {inboxEntriesOf, type Target, targetsOf, toErase} from '../source/stages/forget/inbox.ts';
import {forgetStage, whyNotForgettable} from '../source/stages/forget/stage.ts';
import {applyPlan} from '../source/store/apply.ts';
import {historyFolder} from '../source/store/paths.ts';
import {assertAllSearched, forgottenInboxFiles, purgeNotes, removedNotes, runsHolding} from '../source/store/purge.ts';
import {purgeCopies} from '../source/store/purge-copies.ts';
import {removedEntries} from '../source/store/purge-entries.ts';
import {uniqueBy} from '../source/support/collections.ts';
import {UsageError} from '../source/support/errors.ts';
import {plural, shellQuote} from '../source/support/text.ts';
import {chooseKb} from './cli/choose-kb.ts';
import {findNotes} from './cli/find-notes.ts';
import type {KbFlags} from './cli/flags.ts';
import type {MeaningFlags} from './cli/meaning.ts';
import {print, printJson, tell, warn} from './cli/output.ts';
import {withPrompter} from './cli/prompter.ts';
import {markAsWritten} from './cli/streams.ts';
import {usesScreen} from './cli/terminal.ts';

type ForgetFlags = KbFlags & MeaningFlags & {readonly purge?: boolean; readonly plain?: boolean};

/** Nobody reads more weak matches than this. */
const maxWeakMatches = 5;

const onlyInHistory = 'Already removed, and still in history';

/** `dream forget "<query>"`: asks about each match, then deletes the approved ones in one run. */
export async function forget(query: string, path: string | undefined, flags: ForgetFlags): Promise<void> {
	if (query.trim() === '')
		throw new UsageError('The query is empty', 'Say what to forget: dream forget "old deploy steps"');
	const kbPath = await chooseKb(path, flags);
	if (!flags.json) await prepareToWrite(kbPath, {}, warn);
	const loaded = await (flags.json ? readKb(kbPath, flags, warn) : readKbToChange(kbPath, flags, warn));
	const {root} = loaded.kb;
	const notes = [...loaded.notes, ...loaded.inbox.flatMap(file => [...inboxEntriesOf(file).keys()])];
	const hits = worthAsking(targetsOf(await findNotes({kb: loaded.kb, notes}, query, flags)));
	if (flags.json) {
		printJson({
			version: 1,
			kb: root,
			matches: hits.map(({note, isStrong}) => ({
				note: note.path,
				title: note.title,
				under: headingsOver(note) || undefined,
				strong: isStrong,
				pinned: note.fields.pinned,
			})),
		});
		return;
	}

	const removed = flags.purge ? [...removedNotes(root), ...removedEntries(loaded), ...forgottenItems(loaded)] : [];
	const inHistory = searchByWords(removed, query).filter(({isStrong}) => isStrong);
	if (hits.length + inHistory.length === 0) {
		print(`No notes match "${query}".`);
		if (!flags.purge) return;
		warnOfHistory(root, query);
		purgeCopies({query});
		tell('The caches are cleared of those words, and the restore packets are deleted.');
		assertAllSearched(root);
		return;
	}
	for (const {note} of hits)
		if (whyNotForgettable(note)) warn(`${note.path} matches, but stays: ${whyNotForgettable(note)}.`);
	if (flags.purge)
		warn('With --purge, a note and those merged into it are erased from history too, and cannot be brought back.');

	const planner = new Planner([forgetStage(hits)], contextFor(loaded, flags));
	const {plan, erased} = await askAboutMatches(planner, {query, hits, removed: inHistory.map(({note}) => note)}, flags);
	const forgotten = acceptedIn(plan)
		.flatMap(({proposal}) => proposal.notes)
		.flatMap(origin => loaded.byOrigin(origin) ?? [])
		.flatMap(note => {
			if (note.role === 'inbox') return toErase(note, hits.find(hit => hit.note.origin === note.origin)?.items ?? []);
			return note.role === 'note' ? note : [];
		});
	if (forgotten.length + erased.length === 0) {
		print(cancelled);
		if (flags.purge) {
			warnOfHistory(root, query);
			tell(`The caches and restore packets stay. To delete them: dream history --redact ${shellQuote(kbPath)}`);
		}
		return;
	}
	if (forgotten.length > 0) await applyPlan(plan, {command: 'forget', today: planner.context.today, notify: warn});
	if (flags.purge) await purgeNotes(root, [...forgotten, ...erased], query, warn);
	markAsWritten();
	// The items of one inbox file were one question.
	const gone = [...uniqueBy(forgotten, ({origin}) => origin), ...erased];
	const count = gone.every(({entry, role}) => entry && role !== 'inbox')
		? plural(gone.length, 'entry', 'entries')
		: plural(gone.length, 'note');
	print(`${flags.purge ? 'Erased' : 'Forgot'} ${count}.`);
	if (flags.purge) warnOfHistory(root, query);
	else tell(`To take it back: dream undo ${shellQuote(kbPath)}`);
}

/** The inbox items that were forgotten, and are now only in history. */
function forgottenItems({kb, files}: Draft): Note[] {
	const items = forgottenInboxFiles(kb.root).flatMap(file => toErase(file, [...inboxEntriesOf(file).keys()]));
	const gone = items.filter(({path, body}) => !files.get(path)?.text.includes(body.trim()));
	return uniqueBy(gone, ({path, body}) => `${path} ${body}`);
}

/** An earlier wording of a note that stays is not offered, since erasing takes every version. */
function warnOfHistory(root: string, query: string): void {
	const files = runsHolding(root, query).map(id => `${id}.jsonl`);
	if (files.length === 0) return;
	warn(`History still holds those words, in ${root}/${historyFolder}: ${files.join(', ')}.`);
	tell(
		'dream history --redact erases secrets there. To erase other words, delete those runs, which then cannot be undone.',
	);
}

/** The inbox comes last, so that a script's first answer is always about the best note. */
function worthAsking(hits: readonly Target[]): Target[] {
	const isWaiting = ({note}: Target): boolean => note.role === 'inbox';
	return [hits.filter(hit => !isWaiting(hit)), hits.filter(isWaiting)].flatMap(some => [
		...some.filter(({isStrong}) => isStrong),
		...some.filter(({isStrong}) => !isStrong).slice(0, maxWeakMatches),
	]);
}

/** `removed` are the matches that only history still holds. */
async function askAboutMatches(
	planner: Planner,
	{query, hits, removed}: {query: string; hits: readonly Target[]; removed: readonly Note[]},
	flags: ForgetFlags,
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
async function askOnScreen(matches: readonly Match[], {purge = false}: ForgetFlags): Promise<readonly boolean[]> {
	const verdicts = await (await import('../components/Forget.tsx')).askToForget(matches, purge);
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
