import type {Draft} from '../kb/draft.ts';
import {create, type Edit, remove, rewrite} from '../kb/edits.ts';
import {fileFinding, quote} from '../kb/finding.ts';
import {type InboxItem, inboxItems, isTextCapture} from '../kb/inbox-items.ts';
import {Namer} from '../kb/new-notes.ts';
import type {Note} from '../note/note.ts';
import {rangeAt, replaceRange} from '../note/splice.ts';
import {accept, changeFields, everythingIn, type Offer, type Removal, removal, updatedField} from '../pass/proposal.ts';
import type {Stage} from '../pass/stage.ts';
import {groupBy} from '../support/collections.ts';
import type {Day} from '../support/days.ts';
import {plural, shorten} from '../support/text.ts';
import {type Destination, ItemSorter} from './ingesting/sort-item.ts';
import {recordSourceDocuments} from './ingesting/source-documents.ts';
import {additionTo, asNote, newNoteFor} from './ingesting/write-item.ts';

export const inbox: Stage = {
	name: 'inbox',
	purpose: 'turn captured items into notes',
	propose(draft, {today}) {
		const isTakeable = (file: Note): boolean => isTextCapture(file) && !file.unwritable && !file.frontmatter?.problem;
		const files = draft.inbox.filter(isTakeable);
		const tools =
			files.length > 0 ? {draft, today, sorter: new ItemSorter(draft, today), namer: new Namer(draft)} : undefined;
		const left = draft.inbox.filter(file => !isTakeable(file) && !file.unwritable);
		return {
			offers: [...(tools ? files.flatMap(file => offersFor(file, tools)) : []), ...recordSourceDocuments(draft, today)],
			findings: left.map(({path, frontmatter}) => {
				const cause = frontmatter?.problem
					? `its frontmatter is broken: ${frontmatter.problem}`
					: 'only markdown and plain text are taken in';
				return fileFinding('unreadable', 'warning', path, `It stays in the inbox: ${cause}.`);
			}),
		};
	},
};

type Tools = {readonly draft: Draft; readonly today: Day; readonly sorter: ItemSorter; readonly namer: Namer};

/** An item with what is to be done about it. `note` is the note that holds it afterwards. */
type Placed = {
	readonly item: InboxItem;
	readonly kind: Destination['kind'];
	readonly note?: Note;
	readonly edits: readonly Edit[];
	readonly removes: readonly Removal[];
};

const outcomes = {new: 'new', join: 'added to a note', known: 'already known', passing: 'dropped', forgotten: 'held'};

/** One offer settles a file, apart from each item that repeats something forgotten. That waits for a person. */
function offersFor(file: Note, tools: Tools): Offer[] {
	const placed = inboxItems(file).map(item => place(file, item, tools));
	const held = placed.filter(({kind}) => kind === 'forgotten');
	const settled = placed.filter(({kind}) => kind !== 'forgotten');
	return [
		...(settled.length > 0 || held.length === 0 ? [settlementOf(file, settled, held.length === 0, tools)] : []),
		...held.map(item => heldOffer(file, item)),
	];
}

function place(file: Note, item: InboxItem, {draft, today, sorter, namer}: Tools): Placed {
	const words = asNote(file, item);
	const destination = sorter.sort(words);
	const {kind} = destination;
	if (destination.kind === 'join') {
		const {note} = destination;
		const {splices, removes} = changeFields(note, updatedField(note, today, draft.kb.layout));
		sorter.record(words, note);
		return {item, kind, note, edits: [rewrite(note, [...splices, additionTo(note, words)])], removes};
	}
	if (destination.kind === 'known')
		return {item, kind, note: destination.note, edits: [], removes: claimsIn(file, item)};
	if (kind === 'passing') return {item, kind, edits: [], removes: claimsIn(file, item)};

	const note = newNoteFor(draft, words, namer, today);
	if (kind === 'new') sorter.record(words, note);
	return {item, kind, note, edits: [create(note.path, note.text)], removes: []};
}

function settlementOf(file: Note, placed: readonly Placed[], isComplete: boolean, {draft}: Tools): Offer {
	const kept = placed.filter(({kind}) => kind !== 'passing');
	const textOf = ({item}: Placed): string => shorten(quote(file, item).text, 60);
	const notices = placed
		.filter(({kind}) => kind === 'passing')
		.map(each => `Dropped from ${file.path} as passing: "${textOf(each)}"`);
	const headings = file.claims.filter(({block}) => block.kind === 'heading').map(({text}) => removal(file, text));
	const takeOut = isComplete
		? remove(file)
		: rewrite(
				file,
				placed.map(({item}) => replaceRange(item, '')),
			);
	const counts = [...groupBy(placed, ({kind}) => outcomes[kind])].map(
		([outcome, items]) => `${items.length} ${outcome}`,
	);
	return {
		trust: 'safe',
		notes: [file, ...kept.flatMap(({note}) => (note && draft.files.get(note.path) === note ? note : []))],
		summary:
			placed.length === 0
				? `remove ${file.path}, which holds no item`
				: `${plural(placed.length, 'item')}: ${counts.join(', ')}`,
		reason:
			[...kept.map(each => `"${textOf(each)}": ${outcomes[each.kind]}, ${each.note?.path}.`), ...notices].join('\n') ||
			'Nothing is left in it.',
		evidence: kept.map(({item}) => quote(file, item)),
		notices,
		choices: [
			accept('Take in', [...placed.flatMap(({edits}) => edits), takeOut], {
				removes: [...headings, ...placed.flatMap(({removes}) => removes)],
			}),
		],
	};
}

function heldOffer(file: Note, {item, edits}: Placed): Offer {
	const takeOut = rewrite(file, [replaceRange(item, '')]);
	return {
		trust: 'optional',
		notes: [file],
		topic: item.text,
		summary: `bring back "${shorten(quote(file, item).text, 60)}"`,
		reason: 'It repeats something that you had dream forget, so it stays in the inbox until you decide.',
		evidence: [quote(file, item)],
		choices: [
			accept('Make it a note again', [...edits, takeOut]),
			{
				key: 'dismiss',
				label: 'Drop it',
				edits: [takeOut],
				removes: item.isWholeFile ? everythingIn(file) : claimsIn(file, item),
			},
		],
	};
}

function claimsIn(file: Note, item: InboxItem): Removal[] {
	return file.claims.filter(({from}) => rangeAt([item], from)).map(({text}) => removal(file, text));
}
