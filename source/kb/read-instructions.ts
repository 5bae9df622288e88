// Reads the instruction files of a project and of its user, with what they import.
import fs from 'node:fs';
import path from 'node:path';
import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {describeCause} from '../support/errors.ts';
import {isInside, leadsInside, realOrResolved} from '../support/files.ts';
import {memoizeText} from '../support/memoize.ts';
import {type Finding, fileFinding, quote, quotedFinding} from './finding.ts';
import {findProjectInstructions, findUserInstructions, importedPath} from './instruction-files.ts';
import {readNoteFile} from './read-file.ts';

/** A file that an agent opens by its name. Two names may be symlinks to one file. */
export type InstructionEntry = {
	/** Absolute, and before symlinks are followed. */
	readonly name: string;
	readonly isGlobal: boolean;
	readonly file: Note;
	readonly imported: readonly Note[];
};

/** `findings` name what was not read. */
export type Instructions = {readonly entries: readonly InstructionEntry[]; readonly findings: readonly Finding[]};

/** As far as Claude Code follows imports. */
const maxHops = 4;

/** `root` and `project` are real paths. The files get their real paths, from `root`. */
export function readInstructions(root: string, project: string): Instructions {
	const findings: Finding[] = [];
	const relative = (file: string): string => path.relative(root, file).replaceAll(path.sep, '/');
	const read = memoizeText((real: string): Note[] => {
		try {
			return [readNoteFile(root, {path: relative(real), isOutside: false}, 'instruction')];
		} catch (error) {
			findings.push(fileFinding('unreadable', 'warning', relative(real), `It was skipped: ${describeCause(error)}.`));
			return [];
		}
	});

	const global = findUserInstructions();
	const own = unique([project, ...(isInside(project, root) ? [root] : [])].flatMap(findProjectInstructions));
	const entries = unique([...global, ...own]).flatMap((name): InstructionEntry[] => {
		const isGlobal = global.includes(name);
		// A project may be a stranger's, whose imports and symlinks could otherwise send any file of the user's to a model.
		const bound = isInside(project, name) ? project : path.dirname(name);
		const mayRead = (file: string): boolean => isGlobal || leadsInside(bound, file);
		if (!mayRead(name)) {
			findings.push(
				fileFinding(
					'outside-import',
					'info',
					relative(name),
					'It is a symlink that leaves the repository, and was not read.',
				),
			);
			return [];
		}
		const follow = (file: Note, link: Link): Note[] => {
			const target = importedPath(path.join(root, file.path), link.target);
			if (mayRead(target)) return fs.existsSync(target) ? read(realOrResolved(target)) : [];
			const message = `It imports "${link.target}", which lies outside the repository and was not read.`;
			findings.push(quotedFinding('outside-import', 'info', [quote(file, link)], message));
			return [];
		};
		return read(realOrResolved(name)).map(file => ({name, isGlobal, file, imported: importsOf(file, follow)}));
	});
	return {entries, findings};
}

export function filesOf(entries: readonly InstructionEntry[]): Note[] {
	return unique(entries.flatMap(({file, imported}) => [file, ...imported]));
}

function importsOf(start: Note, follow: (file: Note, link: Link) => Note[]): Note[] {
	const hops = new Map([[start, 0]]);
	for (const [file, hop] of hops) {
		const links = hop < maxHops ? file.links.filter(({form, isHidden}) => form === 'import' && !isHidden) : [];
		for (const imported of links.flatMap(link => follow(file, link)))
			if (!hops.has(imported)) hops.set(imported, hop + 1);
	}
	return [...hops.keys()].slice(1);
}
