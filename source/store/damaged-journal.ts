import fs from 'node:fs';
import path from 'node:path';
import {renameFile} from '../support/busy-files.ts';
import {UsageError} from '../support/errors.ts';
import {listIfPresent} from '../support/files.ts';
import {sha256} from '../support/hash.ts';
import {isSideFile} from './disk.ts';
import {nextRunId} from './history.ts';
import {committedPath, historyFolder, runFile, writablePath} from './paths.ts';
import {DamagedRecordError, readRun} from './run-record.ts';

const suffix = '.damaged';

/**
 * Moves a damaged journal out of the next run's way, and says so. If its run left side files, the KB may be half
 * written and they may be the only originals, so then it throws.
 */
export function setAsideIfDamaged(root: string, name: string): string | undefined {
	const journal = writablePath(root, name);
	const damage = fs.existsSync(journal) ? damageOf(journal) : undefined;
	if (!damage) return undefined;
	const sideFiles = sideFilesIn(root);
	if (sideFiles.length > 0) {
		throw new UsageError(
			`${damage.message}, so an interrupted run can be neither finished nor rolled back`,
			`Its originals (.old) and their replacements (.new) are in ${sideFiles.join(', ')}. Put back what you need, remove the rest, and run again.`,
		);
	}
	// A run that had committed did happen, and keeps its place among the others.
	const kept =
		name === committedPath
			? runFile(root, nextRunId(root))
			: `${journal}.${sha256(fs.readFileSync(journal)).slice(0, 8)}${suffix}`;
	renameFile(journal, kept);
	return `${damage.message}. Nothing was restored from it, and it is kept as ${kept}.`;
}

export function journalsSetAside(root: string): string[] {
	const names = listIfPresent(path.join(root, historyFolder));
	return names.filter(name => name.endsWith(suffix)).map(name => `${historyFolder}/${name}`);
}

function damageOf(journal: string): DamagedRecordError | undefined {
	try {
		readRun(journal);
		return undefined;
	} catch (error) {
		if (error instanceof DamagedRecordError) return error;
		throw error;
	}
}

/** The records that are staged in history hold no original of their own. */
function sideFilesIn(root: string, folder = root): string[] {
	return fs.readdirSync(folder, {withFileTypes: true}).flatMap(entry => {
		const file = path.join(folder, entry.name);
		if (!entry.isDirectory()) return isSideFile(entry.name) ? [file] : [];
		const isSkipped = ['.git', 'node_modules'].includes(entry.name) || file === path.join(root, historyFolder);
		return isSkipped ? [] : sideFilesIn(root, file);
	});
}
