/** The file name without its folder and `.md`. */
export function stemOf(path: string): string {
	return path.slice(path.lastIndexOf('/') + 1, path.endsWith('.md') ? -3 : undefined);
}

/** What two paths share if macOS takes them for one file. */
export function foldCase(path: string): string {
	return path.normalize('NFC').toLowerCase();
}

/** Ignores case, Unicode form, and `_` against `-` against a space. */
export function foldName(name: string): string {
	return foldCase(name).replace(/[\s_-]+/g, '-');
}
