import {NeighbourIndex} from '../../compare/neighbours/neighbour-index.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import {addTo, maxBy} from '../../support/collections.ts';
import {lazy} from '../../support/memoize.ts';

/** `why` completes a sentence that starts with the note's name. */
type Nearest = {readonly note: Note; readonly why: string};

/** Below this, two notes have only a stray word in common. */
const minSimilarity = 0.12;

/** Finds the note that a reader of another would most want next. */
export class NearestFinder {
	readonly #draft: Draft;
	readonly #excluded: ReadonlySet<Note>;
	readonly #neighbours: NeighbourIndex;
	readonly #byTag = new Map<string, Note[]>();
	readonly #mostLinkedFirst: () => Note[];

	constructor(draft: Draft, excluded: ReadonlySet<Note>) {
		this.#draft = draft;
		this.#excluded = excluded;
		this.#neighbours = new NeighbourIndex(draft.noteFiles);
		for (const note of draft.noteFiles) for (const tag of note.fields.tags) addTo(this.#byTag, tag, note);
		this.#mostLinkedFirst = lazy(() => {
			const linkers = new Map<Note | undefined, Note[]>();
			for (const note of draft.noteFiles)
				for (const link of note.links) addTo(linkers, draft.resolver.noteAt(link, note.path), note);
			return draft.noteFiles.toSorted((a, b) => (linkers.get(b)?.length ?? 0) - (linkers.get(a)?.length ?? 0));
		});
	}

	/** By words, else by its rarest tag, else the note that most others link to. `place` is its place in `draft.noteFiles`. */
	find(place: number, note: Note): Nearest | undefined {
		const draft = this.#draft;
		const fits = (other: Note | undefined): boolean =>
			other !== undefined &&
			other !== note &&
			!this.#excluded.has(other) &&
			draft.scopeOf(other.path) === draft.scopeOf(note.path);
		const neighbours = this.#neighbours.nearest(place, 4, minSimilarity);
		const byWords = neighbours.map(({index}) => draft.noteFiles[index]).find(fits);
		if (byWords) return {note: byWords, why: 'is the nearest by its words'};

		const telling = note.fields.tags.filter(
			tag => this.#count(tag) <= Math.max(2, draft.noteFiles.length / 3) && this.#byTag.get(tag)?.some(fits),
		);
		const tag = maxBy(telling, each => -this.#count(each));
		const byTag = tag === undefined ? undefined : this.#byTag.get(tag)?.find(fits);
		if (byTag) return {note: byTag, why: `is tagged ${tag} too`};

		const hub = this.#mostLinkedFirst().find(fits);
		return hub && {note: hub, why: 'is the one that most notes link to'};
	}

	#count(tag: string): number {
		return this.#byTag.get(tag)?.length ?? 0;
	}
}
