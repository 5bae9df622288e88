/** The file name without its folder and `.md`. */
export function stemOf(path: string): string {
	return path.slice(path.lastIndexOf('/') + 1, path.endsWith('.md') ? -3 : undefined);
}

/** Ignores case, Unicode form, and `_` against `-` against a space. */
export function foldName(name: string): string {
	return name
		.normalize('NFC')
		.toLowerCase()
		.replace(/[\s_-]+/g, '-');
}
