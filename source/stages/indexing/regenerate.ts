import type {Draft} from '../../kb/draft.ts';
import {create, rewrite} from '../../kb/edits.ts';
import type {IndexEntry} from '../../kb/index-entries.ts';
import {blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import {plainFormat} from '../../note/encoding.ts';
import {Note} from '../../note/note.ts';
import {appendParagraph, type Splice} from '../../note/splice.ts';
import {accept, type Offer, type Removal} from '../../pass/proposal.ts';
import {byText, groupBy} from '../../support/collections.ts';
import {capitalize, plural} from '../../support/text.ts';
import {
	claimsOn,
	entryLine,
	entrySources,
	headingOver,
	linesAt,
	listedNotes,
	looseEntries,
	namesType,
} from './listing.ts';

type Line = {readonly note: Note; readonly text: string};

const title = '# Memory\n';

/** An entry under such a heading would lose its warning if it moved. */
const warning = /\b(deprecated|obsolete|archived?|outdated|superseded|rejected|not|never|don't|ignore)\b/i;

/** What an agent most needs comes first, where the budget cannot cut it off. */
const leadingTypes = ['user', 'feedback', 'project', 'reference', 'tech'];

/**
 * Brings an index to one line a note, grouped by type. It moves only the lines that are out of place, so the owner's
 * prose, order, titles and hooks stay.
 */
export function regenerate(draft: Draft, loaded: Draft, path: string, notes: readonly Note[]): Offer[] {
	const existing = draft.files.get(path);
	const index = existing ?? new Note({path, origin: path, role: 'index', text: title, format: plainFormat, mtime: 0});
	const {taken, moved} = linesOutOfPlace(draft, loaded, index);
	const missing = notes.filter(note => !listedNotes(draft).has(note));
	const lines = [...moved, ...missing.map(note => ({note, text: entryLine(path, note)}))];

	const thinned = index.edited(removeRanges(index.text, taken));
	const filled = thinned.edited(insertByType(thinned, lines));
	const {text, removes} = existing ? withoutEmptySections(filled) : {text: filled.text, removes: []};
	if (text === index.text) return [];

	const edit = existing ? rewrite(index, [{from: 0, to: index.text.length, text}]) : create(path, text, 'index');
	const choice = accept('Regenerate', [edit], {
		removes: [...claimsOn(index, taken), ...removes],
		sources: [title, ...lines.flatMap(({note}) => entrySources(note))],
	});
	const summary = `${existing ? 'regenerate' : 'create'} ${path}${missing.length > 0 ? `, adding ${plural(missing.length, 'note')}` : ''}`;
	return [
		{
			trust: 'safe',
			notes: existing ? [existing] : [],
			topic: path,
			summary,
			reason: 'The index lists each note once, under its type.',
			choices: [choice],
		},
	];
}

function linesOutOfPlace(draft: Draft, loaded: Draft, index: Note): {taken: IndexEntry[]; moved: Line[]} {
	const taken: IndexEntry[] = [];
	const moved: Line[] = [];
	for (const entry of looseEntries(index)) {
		const note = draft.resolver.noteAt(entry.link, index.path);
		const line = `${index.text.slice(entry.from, entry.to).trim()}\n`;
		if (note?.role !== 'note' || !/^[-*+] /.test(line)) continue;
		const heading = headingOver(index, entry);
		if (heading && warning.test(blockText(index.text, heading))) continue;
		const described = loaded.files.get(note.origin)?.fields.description;
		const isOutdated =
			described !== undefined && described !== note.fields.description && line !== entryLine(index.path, note);
		if (!isOutdated && namesType(index, headingOver(index, entry), note.fields.type)) continue;
		taken.push(entry);
		moved.push({note, text: isOutdated ? entryLine(index.path, note) : line});
	}
	return {taken, moved};
}

function insertByType(index: Note, lines: readonly Line[]): Splice[] {
	const rank = (type: string): number =>
		leadingTypes.includes(type) ? leadingTypes.indexOf(type) : leadingTypes.length;
	const groups = [...groupBy(lines, ({note}) => note.fields.type)].sort(
		([a], [b]) => rank(a) - rank(b) || byText(a, b),
	);
	const newSections: string[] = [];
	const splices = groups.flatMap(([type, group]) => {
		const text = group.map(line => line.text).join('');
		const last = index.blocks.findLast(block =>
			namesType(index, block.kind === 'heading' ? block : block.headings.at(-1), type),
		);
		if (last && !index.isLockedAt(last.from)) return linesAt(index, last.group.to, last.item ? text : `\n${text}`);
		newSections.push(`## ${capitalize(type).replace(/[\\[\]<`*#]/g, '\\$&')}\n\n${text.trimEnd()}`);
		return [];
	});
	return newSections.length > 0 ? [...splices, appendParagraph(index.text, newSections.join('\n\n'))] : splices;
}

function withoutEmptySections(index: Note): {text: string; removes: Removal[]} {
	const empty = index.blocks.filter(({level, from}, place) => {
		const next = index.blocks[place + 1];
		return level > 1 && (!next || (next.level > 0 && next.level <= level)) && !index.isLockedAt(from);
	});
	if (empty.length === 0) return {text: index.text, removes: []};
	const rest = withoutEmptySections(index.edited(removeRanges(index.text, empty)));
	return {text: rest.text, removes: [...claimsOn(index, empty), ...rest.removes]};
}
