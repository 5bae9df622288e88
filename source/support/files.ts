import fs from 'node:fs';
import path from 'node:path';
import {renameFile} from './busy-files.ts';
import {errorCode} from './errors.ts';
import {foldCase} from './file-names.ts';

/** The file's bytes, or nothing when there is no such file. Any other failure throws. */
export function readIfPresent(file: string): Buffer | undefined {
	try {
		return fs.readFileSync(file);
	} catch (error) {
		if (isMissing(error)) return undefined;
		throw error;
	}
}

/** The names in a folder, sorted; none when there is no such folder. */
export function listIfPresent(folder: string): string[] {
	try {
		return fs.readdirSync(folder).sort();
	} catch (error) {
		if (isMissing(error)) return [];
		throw error;
	}
}

export function isFolder(file: string): boolean {
	try {
		return fs.statSync(file).isDirectory();
	} catch {
		return false;
	}
}

/** Whether a folder holds a path in exactly this case, which `existsSync` cannot tell on macOS and Windows. */
export function holdsExactly(folder: string, relative: string): boolean {
	const names = relative.split('/');
	return (
		fs.existsSync(path.join(folder, relative)) &&
		names.every((name, depth) => fs.readdirSync(path.join(folder, ...names.slice(0, depth))).includes(name))
	);
}

/** A path with its symlinks followed, in the case that the disk stores, so that a file has one name however it is typed. */
export function realPath(file: string): string {
	const typed = fs.realpathSync(file);
	try {
		// On Windows this also replaces a mapped drive by its share, under which no agent knows the folder.
		const stored = fs.realpathSync.native(typed);
		return foldCase(stored) === foldCase(typed) ? stored : typed;
	} catch {
		// It fails on some of Windows' virtual disks.
		return typed;
	}
}

/** The real path of a file that exists, else the absolute one. */
export function realOrResolved(file: string): string {
	return fs.existsSync(file) ? realPath(file) : path.resolve(file);
}

export function isCheckout(folder: string): boolean {
	return fs.existsSync(path.join(folder, '.git'));
}

export function isInside(folder: string, file: string): boolean {
	const relative = path.relative(folder, file);
	return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Whether a path, which need not exist yet, is in a folder once its symlinks are followed. `folder` is a real path. */
export function leadsInside(folder: string, file: string): boolean {
	try {
		const existing = ancestorsOf(file).find(name => fs.lstatSync(name, {throwIfNoEntry: false}));
		return existing !== undefined && isInside(folder, realPath(existing));
	} catch {
		// A dangling link, a loop or a folder that may not be entered could lead anywhere.
		return false;
	}
}

/** A folder and each one above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
	const parent = path.dirname(folder);
	return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** Replaces one of dream's own files outside a KB, whole or not at all, readable by its owner only. */
export function writePrivateFile(file: string, content: string | Uint8Array): void {
	fs.mkdirSync(path.dirname(file), {recursive: true, mode: 0o700});
	replaceFile(file, content, 0o600);
}

/** Writes a file whole or not at all, in a folder that exists. */
export function replaceFile(file: string, content: string | Uint8Array, mode = 0o666): void {
	const temporary = `${file}.${process.pid}.tmp`;
	fs.writeFileSync(temporary, content, {mode});
	renameFile(temporary, file);
}

function isMissing(error: unknown): boolean {
	return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
