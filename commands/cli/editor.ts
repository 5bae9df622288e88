import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {DreamError, describeCause} from '../../source/support/errors.ts';
import {shellQuote} from '../../source/support/text.ts';
import {editPrefix, kbCacheFolder} from '../../source/support/user-folders.ts';

const isWindows = process.platform === 'win32';

/**
 * Opens a text in the user's editor, and gives it back as saved. The text may hold secrets, so it is put where only its
 * owner can read it, and where a purge would find what a crash left behind.
 */
export function editText(root: string, name: string, text: string): string {
	let folder: string | undefined;
	try {
		fs.mkdirSync(kbCacheFolder(root), {recursive: true, mode: 0o700});
		folder = fs.mkdtempSync(path.join(kbCacheFolder(root), editPrefix));
		// A note's name may be a stranger's, and goes into a command line.
		const file = path.join(folder, path.basename(name).replace(/[^\p{L}\p{N}._-]/gu, '_'));
		fs.writeFileSync(file, text, {mode: 0o600});
		runEditor(file);
		return fs.readFileSync(file, 'utf8').replace(/^\ufeff/, '');
	} catch (error) {
		throw new DreamError(`Nothing was edited: ${describeCause(error)}`, {hint: '$VISUAL or $EDITOR names the editor.'});
	} finally {
		if (folder) fs.rmSync(folder, {recursive: true, force: true});
	}
}

/** Throws if the editor is missing or fails. */
export function runEditor(file: string, line?: number): void {
	const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? 'notepad' : 'vi');
	const quoted = argumentsFor(editor, file, line).map(each => (isWindows ? `"${each}"` : shellQuote(each)));
	// As in git, the variable is a command line, which may have arguments of its own.
	const {status} = spawnSync(`${editor} ${quoted.join(' ')}`, {
		shell: true,
		stdio: 'inherit',
	});
	if (status !== 0) throw new Error(status === 127 ? `${editor} was not found` : `${editor} did not end normally`);
}

/** An editor that is not known is given no line, which it might take for a file. */
function argumentsFor(editor: string, file: string, line: number | undefined): string[] {
	const isOneOf = (names: string): boolean =>
		new RegExp(String.raw`(?:^|[\\/"'])(?:${names})(?:\.\w+)?["']?(?:\s|$)`).test(editor);
	if (line === undefined) return [file];
	if (isOneOf('vi|[gmn]?vim|nano|pico|emacs|emacsclient|micro|kak|joe|gedit')) return [`+${line}`, file];
	if (isOneOf('code|code-insiders|codium|cursor|windsurf')) return ['--goto', `${file}:${line}`];
	return [isOneOf('subl|zed|hx') ? `${file}:${line}` : file];
}
