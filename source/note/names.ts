import {foldName} from '../support/file-names.ts';
import {capitalize} from '../support/text.ts';

const maxSlugBytes = 80;

/** The folder of a KB-relative path with its closing slash, or nothing at the top. */
export function folderOf(path: string): string {
	return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Letters and digits of any script with hyphens between them, short enough for any file system. */
export function slugify(text: string): string {
	const words = text
		.normalize('NFC')
		.toLowerCase()
		.replace(/['’]/g, '')
		.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['note'];
	let slug = [...(words[0] ?? '')].slice(0, maxSlugBytes / 3 + 14).join('');
	for (const word of words.slice(1)) {
		if (Buffer.byteLength(`${slug}-${word}`) > maxSlugBytes) break;
		slug += `-${word}`;
	}
	return slug;
}

export function withoutTypePrefix(name: string, type: string): string {
	const isPrefixed = foldName(name).startsWith(`${foldName(type)}-`) && name.length > type.length + 1;
	return isPrefixed ? name.slice(type.length + 1) : name;
}

/** `feedback_no-force-push` as `No force push`. A name that already has spaces is kept. */
export function humanize(name: string, type: string): string {
	return name.includes(' ') ? name : capitalize(withoutTypePrefix(name, type).replace(/[_-]+/g, ' ').trim());
}
