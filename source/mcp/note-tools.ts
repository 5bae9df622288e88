import * as z from 'zod';
import {remember as putInInbox} from '../clients/remember.ts';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {contextOf} from '../recall/context.ts';
import {searchCurrent} from '../recall/current.ts';
import type {Warnings} from '../recall/entries.ts';
import {warningsOf} from '../recall/entries.ts';
import {hitToJson, notesOfType, noteToJson} from '../recall/inventory.ts';
import {searchNotes} from '../recall/search.ts';
import {warningsFor} from '../run/check-repository.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {dayOf} from '../support/days.ts';
import {defaults} from '../support/defaults.ts';
import {DreamError} from '../support/errors.ts';
import {foldName, stemOf} from '../support/file-names.ts';
import type {Host} from './host.ts';
import {type PageRequest, pageArguments, pageOf, pageOfText} from './pages.ts';
import {defineTool} from './tool.ts';
import {revisionOf, viewOf} from './view.ts';

const query = z.string().trim().min(1).max(2000);
const maxLeftOutNamed = 20;

export const search = defineTool({
	name: 'search',
	title: 'Search notes',
	description:
		"Find notes in the user's memory, best first. Gives titles and descriptions; call read for the text. A strong match is plainly what was asked for.",
	input: z.object({query: query.describe('a few keywords or a short phrase'), ...pageArguments(10, 50)}),
	async run({query, ...request}, host) {
		const {draft} = await viewOf(host);
		const {kb, notes} = draft;
		const meaning = await host.meaningOf(kb.root);
		const hits = await searchCurrent(notes, current => searchNotes(current, query, meaning));
		const served = new Set(hits.slice(request.offset, request.offset + request.limit).map(({note}) => note.path));
		const warnings = await warningsIn(
			notes.filter(({path}) => served.has(path)),
			draft,
			host,
		);
		const {items, ...page} = pageOf(hits, revisionOf(notes), request, hit => ({
			...hitToJson(hit),
			...warningsOf(hit.note, warnings),
		}));
		return {...page, matches: items};
	},
});

export const read = defineTool({
	name: 'read',
	title: 'Read a note',
	description:
		'Read one note or index, with its frontmatter, or with no note the whole memory, to audit it. offset and limit count characters. A page can be shorter than limit, so follow next_offset.',
	input: z.object({
		note: z.string().optional().describe('its path as search or list gives it, or the name in a [[link]]'),
		...pageArguments(20_000, 60_000),
	}),
	async run({note: name, ...request}, host) {
		const {draft} = await viewOf(host);
		if (name === undefined) return wholeMemory(draft.texts, request);
		const note = findNoteByName(draft, name);
		const warnings = warningsOf(note, await warningsIn([note], draft, host));
		// Masked whole, since a secret may reach across two pages.
		return {note: note.path, ...warnings, ...pageOfText(maskSecrets(note.text), revisionOf([note]), request)};
	},
});

export const list = defineTool({
	name: 'list',
	title: 'List notes',
	description: 'List the notes in path order, with their types, descriptions and dates.',
	input: z.object({
		type: z.string().optional().describe('only this type, such as user, feedback, project or reference'),
		...pageArguments(50, 200),
	}),
	async run({type, ...request}, host) {
		const {notes} = (await viewOf(host)).draft;
		const {items, ...page} = pageOf(notesOfType(notes, type), revisionOf(notes), request, noteToJson);
		return {...page, notes: items};
	},
});

export const context = defineTool({
	name: 'context',
	title: 'Get context for a task',
	description:
		"Get what matters for a task in one call: whole notes, passages of source documents and the user's relevant preferences. Use it before starting work.",
	input: z.object({
		query: query.optional().describe('the task or topic; without it, the most recent notes'),
		budget: z.int().min(1).max(20_000).default(defaults.contextTokens).describe('in tokens'),
	}),
	async run({query, budget}, host) {
		const {draft} = await viewOf(host);
		const meaning = query === undefined ? undefined : await host.meaningOf(draft.kb.root);
		const {pack, leftOut} = await contextOf(draft, {
			cwd: host.cwd,
			query,
			tokens: budget,
			meaning,
			findWarnings: notes => warningsIn(notes, draft, host),
		});
		return {
			...pack,
			...(leftOut.length > 0 && {left_out: {total: leftOut.length, notes: leftOut.slice(0, maxLeftOutNamed)}}),
		};
	},
});

export const remember = defineTool({
	name: 'remember',
	title: 'Remember a fact',
	description:
		'Save one lasting fact, preference or lesson for later sessions. It waits in the inbox until the next pass makes a note of it, so search does not find it yet. Not for passing state or secrets.',
	input: z.object({
		text: z.string().trim().min(1).max(20_000).describe('the fact, in words that stand alone'),
		type: z
			.string()
			.regex(/^[a-z][a-z-]{0,29}$/)
			.optional()
			.describe('user, feedback, project, reference or tech'),
		description: z.string().max(300).optional().describe('one line, keywords first'),
		tags: z.array(z.string().min(1).max(60)).max(10).optional(),
	}),
	async run(item, host) {
		const [file] = await putInInbox(await host.load({mayCreate: true}), [{...item, source: 'agent'}], {
			cwd: host.cwd,
			notify: host.frontend.warn,
		});
		return file === undefined ? {status: 'already in the inbox'} : {status: 'added to the inbox', file};
	},
});

function warningsIn(notes: readonly Note[], draft: Draft, {cwd, options}: Host): Promise<Warnings> {
	return warningsFor(notes, draft, {cwd, repo: options.repo});
}

function wholeMemory(files: readonly Note[], request: PageRequest): Record<string, unknown> {
	const texts = files.map(
		({path, mtime, text}) => `==> ${path} (modified ${dayOf(mtime)}) <==\n${maskSecrets(text).trimEnd()}\n\n`,
	);
	return {files: files.length, ...pageOfText(texts.join(''), revisionOf(files), request)};
}

/** The name is only ever looked up among the loaded notes, so no spelling of it can open another file. */
function findNoteByName({notes, texts, reminders}: Draft, name: string): Note {
	const readable = [...notes, ...texts, ...reminders];
	const folded = /[/\\]/.test(name) ? undefined : foldName(stemOf(name.replace(/^\[\[|\]\]$/g, '')));
	const note =
		readable.find(({path}) => path === name) ??
		readable.find(({stem}) => foldName(stem) === folded) ??
		readable.find(({fields}) => fields.name !== undefined && foldName(fields.name) === folded);
	if (!note) throw new DreamError('The KB has no such note', {hint: 'search and list give the paths of notes.'});
	return note;
}
