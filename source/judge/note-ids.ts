import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import type {AnswerCache} from './answer-cache.ts';
import {listingOf, proseOf} from './listings.ts';

type Aspect = 'text' | 'listing';

const madeMark = 'made-';

/** Whether an id is that of a note which dream made, and nobody has edited since. */
export function isMadeId(id: string): boolean {
	return id.startsWith(madeMark);
}

/**
 * Identifies notes in the cache. An id is a hash of the content, but what dream rewrites keeps the id that it had, in
 * this run and the next. So a run's own changes cost no call, are not reworded again, and lose no answer that still fits.
 */
export class NoteIds {
	readonly #cache: AnswerCache;
	readonly #loaded: Draft;
	readonly #ids = {text: new Map<string, string>(), listing: new Map<string, string>()};

	constructor(cache: AnswerCache, loaded: Draft) {
		this.#cache = cache;
		this.#loaded = loaded;
	}

	idOf(draft: Draft, note: Note, aspect: Aspect = 'text'): string {
		const known = this.#ids[aspect].get(note.origin);
		if (known) return known;
		const content = contentOf(draft, note, aspect);
		const id =
			this.#cache.inheritedIds.get(content) ?? (this.#loaded.files.has(note.origin) ? content : madeMark + content);
		this.#ids[aspect].set(note.origin, id);
		return id;
	}

	isMade(draft: Draft, note: Note): boolean {
		return isMadeId(this.idOf(draft, note));
	}

	/** Records each id under the hash of what a plan makes of its note. If the plan is not applied, no note has that hash. */
	carryIdsForward(after: Draft): void {
		for (const index of after.indexes) this.idOf(after, index, 'listing');
		const inheritedIds = (['text', 'listing'] as const).flatMap(aspect =>
			[...this.#ids[aspect]].flatMap(([origin, id]) => {
				const note = after.byOrigin(origin);
				const content = note ? contentOf(after, note, aspect) : id;
				const isKnown = content === id || this.#cache.inheritedIds.has(content);
				return isKnown ? [] : {version: 1 as const, content, inherits: id};
			}),
		);
		this.#cache.add(inheritedIds);
	}
}

function contentOf(draft: Draft, note: Note, aspect: Aspect): string {
	if (note.role === 'index')
		return digest(...proseOf(note).flatMap(({from, to}) => note.text.slice(from, to).trim() || []));
	return aspect === 'text' ? textOf(note) : digest(textOf(note), listingOf(draft, note)?.entry.hook ?? '');
}

/** Agents rewrite the other fields at every edit, without changing what a note says. An entry's headings count. */
const textOf = memoize((note: Note) =>
	digest(note.fields.description ?? '', (note.entry ? note.text : note.body).trim()),
);
