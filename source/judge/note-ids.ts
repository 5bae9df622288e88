import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import type {AnswerCache} from './answer-cache.ts';
import {listingOf} from './listings.ts';

type Aspect = 'text' | 'listing';

const madeMark = 'made-';

/**
 * Names notes for the cache. A name is a hash of the content, but what dream rewrites keeps the name that it had, in
 * this run and the next. So a run's own changes cost no call, are not reworded again, and lose no answer that still fits.
 */
export class Lineage {
	readonly #cache: AnswerCache;
	readonly #loaded: Draft;
	readonly #names = {text: new Map<string, string>(), listing: new Map<string, string>()};

	constructor(cache: AnswerCache, loaded: Draft) {
		this.#cache = cache;
		this.#loaded = loaded;
	}

	nameOf(draft: Draft, note: Note, aspect: Aspect = 'text'): string {
		const known = this.#names[aspect].get(note.origin);
		if (known) return known;
		const content = contentOf(draft, note, aspect);
		const name = this.#cache.heirs.get(content) ?? (this.#loaded.files.has(note.origin) ? content : madeMark + content);
		this.#names[aspect].set(note.origin, name);
		return name;
	}

	isMade(draft: Draft, note: Note): boolean {
		return this.nameOf(draft, note).startsWith(madeMark);
	}

	/** Hands each name on to what a plan makes of its note. A plan that is never applied leaves heirs that nobody has. */
	passOn(after: Draft): void {
		const heirs = (['text', 'listing'] as const).flatMap(aspect =>
			[...this.#names[aspect]].flatMap(([origin, name]) => {
				const note = after.byOrigin(origin);
				const content = note ? contentOf(after, note, aspect) : name;
				const isKnown = content === name || this.#cache.heirs.has(content);
				return isKnown ? [] : {version: 1 as const, content, inherits: name};
			}),
		);
		this.#cache.add(heirs);
	}
}

function contentOf(draft: Draft, note: Note, aspect: Aspect): string {
	return aspect === 'text' ? textOf(note) : digest(textOf(note), listingOf(draft, note)?.entry.hook ?? '');
}

/** Agents rewrite the other fields at every edit, without changing what a note says. */
const textOf = memoize((note: Note) => digest(note.fields.description ?? '', note.body.trim()));
