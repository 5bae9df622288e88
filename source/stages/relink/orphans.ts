import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import type {Trust} from '../../kb/layouts.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, insertAt, type Splice} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {PassContext} from '../../pass/stage.ts';
import {intendedTarget} from './misspellings.ts';
import {NearestFinder} from './nearest.ts';

/** Links each note that links to no other to its nearest, so that an agent can walk from any note to more. */
export async function linkOrphans(draft: Draft, {today, compare}: PassContext, trust: Trust): Promise<Offer[]> {
	const orphans = [...draft.noteFiles.entries()].filter(
		([, note]) => isOrphan(draft, note) && mayRewrite(note, draft, today),
	);
	if (orphans.length === 0 || draft.noteFiles.length < 2) return [];
	const {disputed} = await compare(draft);
	const finder = new NearestFinder(draft, disputed);
	return orphans.flatMap(([place, note]): Offer[] => {
		const found = disputed.has(note) ? undefined : finder.find(place, note);
		const splice = found && placeLine(note, `Related: [[${wikiTarget(draft, note.path, found.note)}]]`);
		if (!found || !splice) return [];
		const reason = `It links to no other note, and ${found.note.origin} ${found.why}.`;
		return [
			{
				trust,
				notes: [note],
				topic: 'orphan',
				summary: `link to ${found.note.stem}`,
				reason,
				choices: [accept('Link', [tidy(note, [splice])])],
			},
		];
	});
}

function isOrphan(draft: Draft, note: Note): boolean {
	return !note.links.some(link => {
		const resolution = draft.resolver.resolve(link, note.path);
		const target = resolution === 'broken' ? intendedTarget(draft, link) : resolution;
		return typeof target === 'object' && target !== note && target.role === 'note';
	});
}

/** At the end, unless that is inside a locked section or a fence or comment that never closes. */
function placeLine(note: Note, line: string): Splice | undefined {
	const last = note.blocks.at(-1);
	const lastLocked = note.locked.at(-1);
	if (last && lastLocked && lastLocked.to >= last.to)
		return note.locked[0]?.from === note.blocks[0]?.from
			? undefined
			: insertAt(note.locked[0]?.from ?? 0, `${line}\n\n`);
	const splice = appendParagraph(note.text, line);
	const mayBeOpen = last?.kind === 'code' || last?.kind === 'html';
	return mayBeOpen && note.with({text: note.text + splice.text}).blocks.at(-1)?.kind !== 'paragraph'
		? undefined
		: splice;
}
