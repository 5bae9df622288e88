import {posix} from 'node:path';
import {statementsOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {wordPattern} from '../language/word-lists.ts';
import type {Claim} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {groupBy, maxBy, uniqueBy} from '../support/collections.ts';
import type {Repository} from './files.ts';

const filePath = /^(?:\.\/)?((?:[\w@.-]+\/)*[\w@.-]+\.[a-z]\w{0,9})(?::\d+(?:[-:]\d+)?)?$/;

/** A sentence that tells of a move or removal names the old path on purpose. */
const tellsOfChange = wordPattern('pathChanges');

/** Paths in notes that the repository no longer has, each with the likely new path. */
export function checkPaths({notes}: Draft, repository: Repository): Finding[] {
	const byName = groupBy(repository.files, file => posix.basename(file));
	const topFolders = new Set(repository.files.flatMap(file => (file.includes('/') ? file.split('/', 1) : [])));

	const fateOf = (path: string): string | undefined => {
		const namesakes = (byName.get(posix.basename(path)) ?? []).filter(repository.has);
		// A note may give a path from some folder further down.
		if (repository.has(path) || namesakes.some(file => file.endsWith(`/${path}`))) return undefined;
		const wasTracked = repository.gone.has(path);
		if (!wasTracked && !(path.includes('/') && topFolders.has(path.split('/', 1)[0] ?? ''))) return undefined;
		const renamed = repository.gone.get(path);
		const likely = renamed && repository.has(renamed) ? renamed : nearestNamesake(path, namesakes);
		return `The repository ${wasTracked ? 'no longer has' : 'has no'} ${path}.${likely ? ` It is likely ${likely} now.` : ''}`;
	};

	return notes.flatMap(note =>
		uniqueBy(pathsIn(note), ({path}) => path).flatMap(({claim, path}) => {
			const message = fateOf(path);
			return message ? quotedFinding('missing-path', 'warning', [quote(note, claim)], message) : [];
		}),
	);
}

function pathsIn(note: Note): {claim: Claim; path: string}[] {
	return statementsOf(note).flatMap(({claim, tokens}) => {
		if (claim.block.kind === 'code') return [];
		return tokens.flatMap(({kind, text}) => {
			const path = kind === 'code' ? filePath.exec(text)?.[1] : undefined;
			return path && !path.includes('..') && !tellsOfChange.test(claim.text) ? [{claim, path}] : [];
		});
	});
}

/** The file of the same name that shares most folders with the path. Among many, any would be a guess. */
function nearestNamesake(path: string, namesakes: readonly string[]): string | undefined {
	if (namesakes.length > 3) return undefined;
	const folders = path.split('/');
	return maxBy(namesakes, file => file.split('/').filter(part => folders.includes(part)).length);
}
