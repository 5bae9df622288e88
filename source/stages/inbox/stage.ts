import type {Draft} from '../../kb/draft.ts';
import {type Finding, fileFinding, quote} from '../../kb/finding.ts';
import type {Note} from '../../note/note.ts';
import type {Offer} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {groupBy, unique} from '../../support/collections.ts';
import {plural, shorten} from '../../support/text.ts';
import {readCapture, wordsOfItem} from './capture.ts';
import {type InboxItem, isTextCapture, itemsOf} from './items.ts';
import {type Placed, placeItems} from './place-items.ts';
import {canBeCleared, cutOutAll, findSettleable, type InboxFile, keepAsNote, settle} from './settle-file.ts';
import {recordSourceDocuments} from './source-documents.ts';

export const inboxHeldRule = 'inbox-held';

export const inbox: Stage = {
	name: 'inbox',
	purpose: 'turn captured items into notes',
	meta: {section: 'ingested', rule: 'inbox', severity: 'info'},
	steps: [withJudge(() => import('./judged-episodes.ts')), withJudge(() => import('./judged.ts')), takeInItems],
};

function takeInItems(draft: Draft, {loaded, today}: PassContext): StageResult {
	const writable = draft.inbox.filter(file => !file.unwritable);
	const files = writable.filter(file => !whyUnreadable(file)).map(file => ({file, emptied: findEmptied(file, loaded)}));
	const captures = files.flatMap(({file, emptied}) =>
		itemsOf(file).flatMap(item => (emptied.includes(item) ? [] : readCapture(file, item, today))),
	);
	const placed = groupBy(captures.length > 0 ? placeItems(draft, captures, today) : [], ({file}) => file);
	const results = files.map(inboxFile => proposeFor(draft, inboxFile, placed.get(inboxFile.file) ?? []));
	return {
		offers: [...results.flatMap(({offers}) => offers), ...recordSourceDocuments(draft, today)],
		findings: [
			...results.flatMap(({findings = []}) => findings),
			...writable.flatMap(file => {
				const cause = whyUnreadable(file);
				return cause ? fileFinding('unreadable', 'warning', file.path, `It stays in the inbox: ${cause}.`) : [];
			}),
		],
	};
}

function whyUnreadable(file: Note): string | undefined {
	if (file.frontmatter?.problem) return `its frontmatter is broken: ${file.frontmatter.problem}`;
	if (file.hasConflictMarkers) return 'it has git conflict markers';
	return isTextCapture(file) ? undefined : 'only markdown and plain text are taken in';
}

function findEmptied(file: Note, loaded: Draft): InboxItem[] {
	const original = itemsOf(loaded.byOrigin(file.origin) ?? file);
	return itemsOf(file).filter(({kind, text}) => kind === 'bare' && !original.some(item => item.text === text));
}

/** One offer settles a file, apart from each item that waits for a person. */
function proposeFor(draft: Draft, inboxFile: InboxFile, placed: readonly Placed[]): StageResult {
	const ready = placed.filter(({reason}) => reason === undefined);
	const waiting = placed.filter(({reason}) => reason !== undefined);
	const settleable = new Set(findSettleable(draft, inboxFile, ready));
	const hasWork =
		settleable.size > 0 || inboxFile.emptied.length > 0 || (placed.length === 0 && canBeCleared(inboxFile.file));
	const repeats = groupBy(waiting, ({words}) => words.text);
	return {
		offers: [
			...(hasWork ? [settlementOf(draft, inboxFile, [...settleable], waiting)] : []),
			...[...repeats.values()].flatMap(([first, ...others]) => (first ? waitingOffer(first, others) : [])),
		],
		findings: [
			...ready.filter(each => !settleable.has(each)).map(unsettledFinding),
			...waiting.filter(({lacksRoom}) => lacksRoom).map(heldFinding),
		],
	};
}

const outcomes: Partial<Record<Placed['kind'], string>> = {new: 'new', join: 'added to a note', known: 'already known'};

function settlementOf(
	draft: Draft,
	inboxFile: InboxFile,
	placed: readonly Placed[],
	waiting: readonly Placed[],
): Offer {
	const {file} = inboxFile;
	const counts = [...groupBy(placed, ({kind}) => outcomes[kind])].map(([outcome, all]) => `${all.length} ${outcome}`);
	const lines = placed.map(each => `"${excerptOf(each)}": ${outcomes[each.kind]}, ${each.note.path}.`);
	return {
		trust: 'safe',
		notes: [file, ...unique(placed.map(({note}) => note)).filter(note => draft.at(note.path) === note)],
		summary:
			placed.length === 0
				? `clear ${file.path} of what holds no item`
				: `${plural(placed.length, 'item')}: ${counts.join(', ')}`,
		reason: lines.join('\n') || 'Only headings are left of the items that it held.',
		evidence: placed.map(({item}) => quote(file, item)),
		notices:
			waiting.length > 0 ? [`Left in ${file.path} for you to keep or drop: ${plural(waiting.length, 'item')}.`] : [],
		choices: [settle(inboxFile, placed)],
	};
}

function waitingOffer(placed: Placed, repeats: readonly Placed[]): Offer {
	const {file, item, words, kind, reason} = placed;
	const all = [placed, ...repeats];
	return {
		trust: 'optional',
		notes: [file],
		topic: kind === 'forgotten' ? item.text : words.text,
		summary: `${kind === 'forgotten' ? 'bring back' : 'keep'} "${excerptOf(placed)}"`,
		reason: `It ${reason}, so it stays in the inbox until you decide.`,
		evidence: all.map(each => quote(file, each.item)),
		choices: [
			keepAsNote(placed, repeats),
			{kind: 'drop', label: 'Drop it', edits: [cutOutAll(file, all)], removes: all.flatMap(wordsOfItem)},
		],
	};
}

function unsettledFinding({file, item}: Placed): Finding {
	const message = 'This item stays in the inbox, because a note would not hold it word for word.';
	return {...fileFinding('withheld', 'info', file.path, message), evidence: [quote(file, item)]};
}

function heldFinding(placed: Placed): Finding {
	const message = `"${excerptOf(placed)}" stays in the inbox, because it ${placed.reason}.`;
	return {
		...fileFinding(inboxHeldRule, 'warning', placed.file.path, message),
		evidence: [quote(placed.file, placed.item)],
	};
}

function excerptOf({file, item}: Placed): string {
	return shorten(quote(file, item).text, 60);
}
