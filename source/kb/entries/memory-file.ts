// The clients that keep a memory as entries in one file, and how each is recognised.
import path from 'node:path';
import * as z from 'zod/mini';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {separatorLine} from '../../note/separator.ts';
import {parseYaml} from '../../note/yaml.ts';
import {listIfPresent} from '../../support/files.ts';
import {isCodexMemory, readOrEmpty} from '../client-folders.ts';
import {indexBudget} from '../index-budget.ts';
import {indexName, userFileName} from '../roles.ts';

export type Client = 'Hermes' | 'OpenClaw' | 'Codex' | 'Claude Code';

/** How much of a file its agent takes. */
export type Budget = {readonly characters: number; readonly lines?: number};

/** A file that is read as entries. */
export type MemoryFile = {
	readonly path: string;
	/** An instruction file, or any other markdown file, has none. */
	readonly client?: Client;
	/** Lines of `§` part its entries. Each was written to stand alone, so no line around it changes what it means. */
	readonly hasSeparators?: boolean;
	readonly budget?: Budget;
	/** Where the agent can still reach what is moved out of it: `memory/`, or nothing for beside it. */
	readonly archiveFolder?: string;
	/** The files in that folder, which dream may not have read. */
	readonly takenPaths: ReadonlySet<string>;
	/** The folded stems of the notes beside it. A line that names one is an index line. */
	readonly noteStems: ReadonlySet<string>;
};

const openClawBudget = 20_000;

const hermesConfigSchema = z.object({
	memory: z.object({
		memory_char_limit: z.optional(z.int().check(z.positive())),
		user_char_limit: z.optional(z.int().check(z.positive())),
	}),
});

export function describeMemoryFile(root: string, file: Note, noteStems: ReadonlySet<string>): MemoryFile {
	const folder = path.dirname(path.join(root, file.path));
	const known = {path: file.path, noteStems, takenPaths: new Set<string>()};
	const archivedIn = (archiveFolder: string): Pick<MemoryFile, 'archiveFolder' | 'takenPaths'> => ({
		archiveFolder,
		takenPaths: new Set(
			listIfPresent(path.join(folder, archiveFolder)).map(each => folderOf(file.path) + archiveFolder + each),
		),
	});
	const name = path.basename(file.path);
	const isClientsOwn = name === indexName || name === userFileName;
	if (separatorLine.test(file.text) || (isClientsOwn && isHermesMemory(folder)))
		return {...known, client: 'Hermes', hasSeparators: true, budget: {characters: readHermesCap(folder, name)}};
	if (!isClientsOwn) return known;
	if (isOpenClawWorkspace(folder))
		return {...known, client: 'OpenClaw', budget: {characters: openClawBudget}, ...archivedIn('memory/')};
	if (isCodexMemory(folder)) return {...known, client: 'Codex'};
	return name === indexName ? {...known, client: 'Claude Code', budget: indexBudget, ...archivedIn('')} : known;
}

function isOpenClawWorkspace(folder: string): boolean {
	const names = listIfPresent(folder);
	const hasDailyLogs = (): boolean =>
		names.includes('memory') &&
		listIfPresent(path.join(folder, 'memory')).some(name => /^\d{4}-\d\d-\d\d.*\.md$/.test(name));
	return !names.includes('DREAM.md') && (names.includes('SOUL.md') || hasDailyLogs());
}

/** A file of one entry has no `§`, so its folder must tell. */
function isHermesMemory(folder: string): boolean {
	const names = listIfPresent(folder);
	return (
		/[/\\]\.hermes[/\\](?:.*[/\\])?memories$/.test(folder) ||
		[indexName, userFileName].some(
			name => names.includes(`${name}.lock`) || separatorLine.test(readOrEmpty(path.join(folder, name))),
		)
	);
}

/** As Hermes does, it takes its defaults where its config gives no cap. */
function readHermesCap(folder: string, name: string): number {
	const {memory_char_limit = 2200, user_char_limit = 1375} = readHermesLimits(path.join(folder, '..', 'config.yaml'));
	return name === userFileName ? user_char_limit : memory_char_limit;
}

function readHermesLimits(config: string): z.infer<typeof hermesConfigSchema>['memory'] {
	try {
		return hermesConfigSchema.parse(parseYaml(readOrEmpty(config))).memory;
	} catch {
		return {};
	}
}
