// dream's own files are changed under the lock, from what is on disk at that moment, so that two writers never
// overwrite each other's entries.
import {type Decision, Decisions, decisionsPath} from '../kb/decisions.ts';
import {decode, defaultFormat, encode} from '../note/encoding.ts';
import {takeSnapshot} from './disk.ts';
import {writablePath} from './paths.ts';
import type {Write} from './run-record.ts';

/** The permissions of a new file, before the umask that `open` applies elsewhere. */
export const newFileMode = 0o666 & ~process.umask();

/** The write that changes a text file, or none if the text stays the same. */
export function changeText(root: string, path: string, change: (text: string | undefined) => string): Write[] {
	const before = takeSnapshot(writablePath(root, path));
	const old = before && decode(before.bytes);
	const text = change(old?.text);
	if (text === old?.text) return [];
	return [
		{
			path,
			before,
			after: {
				bytes: encode({text, format: old?.format ?? defaultFormat}),
				mode: before?.mode ?? newFileMode,
				mtime: Date.now(),
			},
		},
	];
}

/** The write that adds and removes decisions. A file that has them as it should stays as it is, in whatever version. */
export function changeDecisions(root: string, added: readonly Decision[], removed: readonly Decision[] = []): Write[] {
	if (added.length + removed.length === 0) return [];
	return changeText(root, decisionsPath, text => {
		const stored = Decisions.parse(text);
		const changed = stored.without(removed).with(added).toText();
		return text !== undefined && changed === stored.toText() ? text : changed;
	});
}
