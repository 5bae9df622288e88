import path from 'node:path';
import type {Draft} from '../kb/draft.ts';
import type {Meaning} from '../meaning/meaning.ts';
import {readList} from '../note/fields.ts';
import {findValue} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {Budget} from './budget.ts';
import {currentNotes} from './current.ts';
import {
	asMemory,
	asPreference,
	byRecency,
	isAlwaysRecalled,
	isPreference,
	type Memory,
	type Packed,
	type Preference,
	type Warnings,
	warningsOf,
} from './entries.ts';
import {findPassages, type Passage} from './passages.ts';
import {searchByWords, searchNotes} from './search.ts';

type Context = {
	readonly scope: string;
	readonly memories: readonly Memory[];
	readonly sources: readonly Passage[];
	readonly preferences: readonly Preference[];
};

type ContextRequest = {
	/** Where the agent works. It is only compared with what notes say, and never opened. */
	readonly cwd: string;
	readonly query?: string;
	readonly tokens: number;
	readonly meaning?: Meaning;
	readonly findWarnings: (notes: readonly Note[]) => Promise<Warnings>;
};

/** What competes for the budget, each list best first. */
type Candidates = {
	readonly memories: readonly Note[];
	readonly preferences: readonly Note[];
	readonly passages: readonly Passage[];
};

/** The part of the budget that preferences, and then sources, may take before the memories have the rest. */
const reservedShare = 0.2;

/** What matters here: by relevance to a query, or else by recency. Memories and sources are ranked apart. */
export async function contextOf({kb, notes: all}: Draft, request: ContextRequest): Promise<Packed<Context>> {
	const notes = currentNotes(all);
	const query = request.query?.trim() || undefined;
	const ranked = unique([
		...notes.filter(isAlwaysRecalled).sort(byRecency),
		...(query === undefined
			? findCurrentNotes(notes, request.cwd)
			: (await searchNotes(notes, query, request.meaning)).map(({note}) => note)),
	]);
	const memories = ranked.filter(note => !isPreference(note));
	const preferences = ranked.filter(isPreference);
	const newBudget = (): Budget =>
		new Budget(request.tokens, {scope: kb.root, memories: [], sources: [], preferences: []});

	// Only the notes that fit are checked, as they are on disk. Their warnings then take room too.
	const fitting = fillBudget({memories, preferences, passages: findPassages(kb, query)}, newBudget(), new Map());
	const paths = new Set([...fitting.memories, ...fitting.preferences].map(note => note.path));
	const warnings = await request.findWarnings(all.filter(note => paths.has(note.path)));
	const served = warnings.size === 0 ? fitting : fillBudget(fitting, newBudget(), warnings);

	const taken = new Set([...served.memories, ...served.preferences]);
	return {
		pack: {
			scope: kb.root,
			memories: served.memories.map(note => ({...asMemory(note), ...warningsOf(note, warnings)})),
			sources: served.passages,
			preferences: served.preferences.map(note => ({...asPreference(note), ...warningsOf(note, warnings)})),
		},
		leftOut: [...memories, ...preferences].filter(note => !taken.has(note)).map(note => note.path),
	};
}

function fillBudget({memories, preferences, passages}: Candidates, budget: Budget, warnings: Warnings): Candidates {
	const taken = new Set<Note | Passage>();
	const fill = <Item extends Note | Passage>(
		items: readonly Item[],
		entryOf: (item: Item) => unknown,
		share = 1,
	): void => {
		for (const item of items) if (!taken.has(item) && budget.take(entryOf(item), Math.min(share, 1))) taken.add(item);
	};
	const memoryOf = (note: Note): Memory => ({...asMemory(note), ...warningsOf(note, warnings)});
	const preferenceOf = (note: Note): Preference => ({...asPreference(note), ...warningsOf(note, warnings)});
	fill(memories.slice(0, 1), memoryOf);
	fill(preferences, preferenceOf, budget.used + reservedShare);
	fill(passages, passage => passage, budget.used + reservedShare);
	fill(memories, memoryOf);
	fill(preferences, preferenceOf);
	fill(passages, passage => passage);

	const isTaken = (item: Note | Passage): boolean => taken.has(item);
	return {
		memories: memories.filter(isTaken),
		preferences: preferences.filter(isTaken),
		passages: passages.filter(isTaken),
	};
}

/** With no query, a preference is relevant only if it is about this folder. */
function findCurrentNotes(notes: readonly Note[], cwd: string): Note[] {
	const current = notes.toSorted(byRecency);
	const named = searchByWords(current.filter(isPreference), path.basename(cwd)).filter(({isStrong}) => isStrong);
	return [
		...current.filter(note => appliesTo(note, cwd)),
		...named.map(({note}) => note),
		...current.filter(note => !isPreference(note)),
	];
}

/** Whether the fixed start of an `applies_to` pattern, such as `packages/api` in `packages/api/**`, is on the way to `cwd`. */
function appliesTo(note: Note, cwd: string): boolean {
	const folder = `${cwd.replaceAll('\\', '/')}/`;
	return readList(findValue(note.frontmatter, 'applies_to')).some(pattern => {
		const fixed = pattern.replace(/^(\.|\*\*)?\/|\/?[^/]*[*?[{].*$|\/$/g, '');
		return fixed !== '' && folder.includes(`/${fixed}/`);
	});
}
