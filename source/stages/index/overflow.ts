import type {Draft} from '../../kb/draft.ts';
import {create, type Edit, rewrite} from '../../kb/edits.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {type IndexUse, indexBudget, measureIndex} from '../../kb/index-budget.ts';
import {type IndexEntry, indexEntries} from '../../kb/index-entries.ts';
import {isEditable} from '../../kb/protection.ts';
import {removeRanges} from '../../note/claims.ts';
import {slugify} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, applySplices, nextLineStart, rangeAt} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {StageResult} from '../../pass/stage.ts';
import {groupBy, unique} from '../../support/collections.ts';
import {formatNumber, plural} from '../../support/text.ts';
import {isArchivePointer} from './archive.ts';
import {listedNotes} from './listed-notes.ts';
import {claimsOn, contextOf, looseEntries} from './listing.ts';
import {isLinkedFrom, pointerLine, subIndexPath} from './sub-indexes.ts';

type Movable = {readonly entry: IndexEntry; readonly type: string; readonly isOwners: boolean};

/** Room is left for the next notes, so that the owner is not asked again tomorrow. */
const headroom = 0.9;

/** Reports what the agent never loads, and offers to move the overflow into linked sub-indexes. */
export function fitBudget(draft: Draft, loaded: Draft, index: Note): Required<StageResult> {
	const use = measureIndex(index);
	if (use.cutAt === undefined) return {offers: [], findings: []};
	const moving = isEditable(index, draft) ? entriesToMove(draft, loaded, index, use) : [];
	return {
		offers: moving.length > 0 ? [offerOf(draft, index, moving)] : [],
		findings: [findingOf(index, use, use.cutAt)],
	};
}

function findingOf(index: Note, {lines, characters}: IndexUse, cutAt: number): Finding {
	const cut = indexEntries(index)
		.filter(({from}) => from >= cutAt)
		.map(({link}) => link.target);
	const names =
		cut.length > 0
			? `, which hides ${plural(cut.length, 'entry', 'entries')}: ${cut.slice(0, 5).join(', ')}${cut.length > 5 ? ', …' : ''}`
			: '';
	const size = `${formatNumber(lines)} of ${indexBudget.lines} lines and ${formatNumber(characters)} of ${formatNumber(indexBudget.characters)} characters`;
	return quotedFinding(
		'index-over-budget',
		'error',
		[quote(index, {from: cutAt, to: nextLineStart(index.text, cutAt)})],
		`The index has ${size}. The agent stops reading here${names}.`,
	);
}

/** From the end and new entries first, and notes about the user and their feedback only when nothing else is left. */
function entriesToMove(draft: Draft, loaded: Draft, index: Note, use: IndexUse): Movable[] {
	const owners = new Set([...listedNotes(loaded)].map(({origin}) => draft.survivorOf(origin)));
	const movable = looseEntries(index).flatMap((entry): Movable[] => {
		const note = draft.resolver.noteAt(entry.link, index.path);
		return note?.role === 'note' && !isArchivePointer(index, entry) && rangeAt(index.blocks, entry.from)?.kind !== 'row'
			? [{entry, type: note.fields.type, isOwners: owners.has(note)}]
			: [];
	});
	const staysInFront = ({type}: Movable): number => Number(type === 'user' || type === 'feedback');
	const moving: Movable[] = [];
	const types = new Set<string>();
	let {lines, characters} = use;
	for (const candidate of movable
		.reverse()
		.sort((a, b) => staysInFront(a) - staysInFront(b) || Number(a.isOwners) - Number(b.isOwners))) {
		const share = staysInFront(candidate) ? 1 : headroom;
		const pointers = types.size + 1;
		if (lines + pointers <= indexBudget.lines * share && characters + pointers * 100 <= indexBudget.characters * share)
			break;
		moving.push(candidate);
		types.add(candidate.type);
		lines--;
		characters -= candidate.entry.to - candidate.entry.from;
	}
	return moving.sort((a, b) => a.entry.from - b.entry.from);
}

function offerOf(draft: Draft, index: Note, moving: readonly Movable[]): Offer {
	const edits: Edit[] = [];
	const pointers: string[] = [];
	for (const [slug, group] of groupBy(moving, ({type}) => (type === 'unknown' ? 'other' : slugify(type)))) {
		const path = subIndexPath(draft, index, slug);
		const existing = draft.files.get(path);
		const lines = linesInContext(
			index,
			group.map(({entry}) => entry),
		);
		edits.push(
			existing ? rewrite(existing, [appendParagraph(existing.text, lines)]) : create(path, `${lines}\n`, 'index'),
		);
		if (!isLinkedFrom(draft, index, path)) pointers.push(pointerLine(index, path, `More ${slug} notes`));
	}

	const entries = moving.map(({entry}) => entry);
	const thinned = applySplices(index.text, removeRanges(index.text, entries));
	const text = pointers.length > 0 ? applySplices(thinned, [appendParagraph(thinned, pointers.join('\n'))]) : thinned;
	return {
		trust: 'likely',
		notes: [index],
		topic: 'overflow',
		summary: `move ${plural(moving.length, 'entry', 'entries')} of ${index.path} into sub-indexes`,
		reason: `The agent loads only ${indexBudget.lines} lines and ${formatNumber(indexBudget.characters)} characters. Linked sub-indexes keep every note reachable.`,
		choices: [
			accept('Move', [rewrite(index, [{from: 0, to: index.text.length, text}]), ...edits], {
				removes: claimsOn(index, entries),
				sources: pointers,
			}),
		],
	};
}

/** Entries with each heading, lead-in and parent item that they stood under, so that they still mean the same. */
function linesInContext(index: Note, entries: readonly IndexEntry[]): string {
	const blocks = unique(
		entries.flatMap(entry => [...contextOf(index, entry), rangeAt(index.blocks, entry.from) ?? []].flat()),
	);
	return blocks
		.map((block, place) => {
			const continuesList = block.item && blocks[place - 1]?.group === block.group;
			return `${continuesList ? '' : '\n'}${index.text.slice(block.from, block.to).trimEnd()}`;
		})
		.join('\n')
		.trim();
}
