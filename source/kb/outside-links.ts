import path from 'node:path';
import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {isInside} from '../support/files.ts';
import {lazy, memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import {findProjectInstructions, findUserInstructions, importedPath} from './instruction-files.ts';
import type {Kb} from './kb.ts';
import {type Outside, outsideOf} from './outside.ts';
import {readNoteFile} from './read-file.ts';

/** A file that was not loaded with the KB, and those of its links that may lead there. It is never written. */
type OutsideFile = {readonly file: Note; readonly links: readonly Link[]};

type LazyOutsideFiles = {readonly instructions: () => OutsideFile[]; readonly documents: () => OutsideFile[]};

/** The instruction files of the KB's project and of the user, with the files that they import. */
export function outsideInstructions(draft: Draft): OutsideFile[] {
	return withoutLoadedFiles(draft, lazyFilesOf(draft.kb).instructions());
}

/** Those, the project's README, source documents, and the rest of the vault. */
export function outsideFiles(draft: Draft): OutsideFile[] {
	return [...outsideInstructions(draft), ...withoutLoadedFiles(draft, lazyFilesOf(draft.kb).documents())];
}

function withoutLoadedFiles(draft: Draft, files: readonly OutsideFile[]): OutsideFile[] {
	return files.filter(({file}) => !draft.byOrigin(file.path) && !draft.removed.has(file.path));
}

const cacheOf = memoize((_outside: Outside): {readers?: LazyOutsideFiles} => ({}));

function lazyFilesOf(kb: Kb): LazyOutsideFiles {
	const cache = cacheOf(outsideOf(kb));
	cache.readers ??= {instructions: lazy(() => readInstructions(kb)), documents: lazy(() => readDocuments(kb))};
	return cache.readers;
}

function readInstructions(kb: Kb): OutsideFile[] {
	const outside = outsideOf(kb);
	const ofUser = findUserInstructions();
	const ofProject = unique([kb.root, ...outside.projects()].flatMap(findProjectInstructions));
	// The user's files speak of every project, so a bare name in them is not about this one.
	const isPath = ({form, target}: Link): boolean => form === 'import' || target.includes('/');
	// A project may be a stranger's, so an import that leaves it is not read.
	const isInProject = (file: string): boolean => outside.tops().some(top => isInside(top, file));
	return [
		...readWithImports(kb, ofUser, () => true).map(file => ({file, links: file.links.filter(isPath)})),
		...readWithImports(
			kb,
			ofProject.filter(file => !ofUser.includes(file)),
			isInProject,
		).map(file => ({file, links: file.links})),
	];
}

function readWithImports(kb: Kb, files: readonly string[], mayRead: (file: string) => boolean): Note[] {
	const queue = new Set(files);
	const notes: Note[] = [];
	for (const absolute of queue) {
		const note = readOutsideFile(kb, path.relative(kb.root, absolute).replaceAll(path.sep, '/'));
		if (!note) continue;
		notes.push(note);
		for (const {form, target} of note.links) {
			if (form !== 'import') continue;
			const imported = path.resolve(kb.root, outsideOf(kb).locate(importedPath(absolute, target)));
			if (mayRead(imported)) queue.add(imported);
		}
	}
	return notes;
}

function readDocuments(kb: Kb): OutsideFile[] {
	const outside = outsideOf(kb);
	const readmes = outside.projects().map(project => outside.locate(path.join(project, 'README.md')));
	return unique([...kb.otherPaths, ...outside.paths(), ...readmes])
		.flatMap(name => (name.endsWith('.md') && readOutsideFile(kb, name)) || [])
		.map(file => ({file, links: file.links}))
		.filter(({links}) => links.length > 0);
}

function readOutsideFile({root}: Kb, name: string): Note | undefined {
	try {
		return readNoteFile(root, {path: name, isOutside: true}, 'document');
	} catch {
		// It is missing, or no text, and so holds no link.
		return undefined;
	}
}
