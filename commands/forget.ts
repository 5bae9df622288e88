import type {Draft} from '../source/kb/draft.ts';
import {headingsOver} from '../source/kb/entries/headings.ts';
import type {Note} from '../source/note/note.ts';
import {acceptedIn} from '../source/pass/plan.ts';
import {Planner} from '../source/pass/planner.ts';
import {cancelled} from '../source/pass/report.ts';
import {searchByWords} from '../source/recall/search.ts';
import {contextFor} from '../source/run/open-pass.ts';
import {prepareToWrite} from '../source/run/prepare-to-write.ts';
import {readKb, readKbToChange} from '../source/run/read-kb.ts';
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
import {markAsWritten} from './cli/streams.ts';
import {type AskFlags, askAboutMatches} from './forget/ask.ts';

type ForgetFlags = KbFlags & MeaningFlags & AskFlags;

/** Nobody reads more weak matches than this. */
const maxWeakMatches = 5;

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
