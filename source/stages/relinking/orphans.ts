import {neighbourIndexOf} from '../../compare/comparison.ts';
import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import type {Trust} from '../../kb/layouts.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {wikiTarget} from '../../kb/write-links.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, insertAt, type Splice} from '../../note/splice.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {PassContext} from '../../pass/stage.ts';
import {groupBy} from '../../support/collections.ts';
import {intendedTarget} from './broken-links.ts';

/** Links each note that links to no other to its nearest, so that an agent can walk from any note to more. */
export async function linkOrphans(draft: Draft, {today, compare}: PassContext, trust: Trust): Promise<Offer[]> {
	const orphans = [...draft.notes.entries()].filter(
		([, note]) => isOrphan(draft, note) && mayRewrite(note, draft, today),
	);
	if (orphans.length === 0 || draft.notes.length < 2) return [];
	const {disputed} = await compare(draft);
	const byType = groupBy(
		draft.notes.filter(note => !disputed.has(note)),
		({fields}) => fields.type,
	);

	return orphans.flatMap(([place, note]): Offer[] => {
		const fits = (other: Note | undefined): boolean =>
			other !== undefined &&
			other !== note &&
			!disputed.has(other) &&
			draft.scopeOf(other.path) === draft.scopeOf(note.path);
		const byWords = disputed.has(note)
			? undefined
			: neighbourIndexOf(draft)
					.nearest(place, 4)
					.map(({index}) => draft.notes[index])
					.find(fits);
		const nearest =
			byWords ??
			(disputed.has(note) ? undefined : (byType.get(note.fields.type)?.find(fits) ?? draft.notes.find(fits)));
		const splice = nearest && placeLine(note, `Related: [[${wikiTarget(draft, note.path, nearest)}]]`);
		if (!nearest || !splice) return [];
		const reason = `It links to no other note, and ${nearest.origin} is the ${byWords ? 'nearest by its words' : 'first at hand, since none shares its words'}.`;
		return [
			{
				trust,
				notes: [note],
				topic: 'orphan',
				summary: `link to ${nearest.stem}`,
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
