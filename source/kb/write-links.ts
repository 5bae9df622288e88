import path, {posix} from 'node:path';
import {isUrl, type Link} from '../note/link.ts';
import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {replaceRange, type Splice} from '../note/splice.ts';
import {yamlString} from '../note/yaml.ts';
import type {Draft} from './draft.ts';
import {outsideOf} from './outside.ts';

/** Obsidian reads these as the end of a wiki link's name. */
const endsWikiName = /[[\]|#^]/;

/** What goes between `[[` and `]]` to reach a note and no other. */
export function wikiTarget(draft: Draft, fromPath: string, to: Note): string {
	if (to.entry) return to.file.replace(/\.md$/, '');
	const {layout} = draft.kb;
	const name = layout.linksBy === 'name' ? to.fields.name : undefined;
	const isNameGood = name && !endsWikiName.test(name);
	return isNameGood && draft.resolver.noteAt({form: 'wiki', target: name}, fromPath) === to
		? name
		: shortestPath(draft, to).slice(0, -3);
}

/** What goes between the parentheses of a markdown link. */
export function markdownTarget(fromPath: string, toPath: string): string {
	return encodePath(relativePath(fromPath, toPath));
}

/** Points a link at another note, and keeps its form, label and `#part`. */
export function retarget(draft: Draft, from: Note, link: Link, to: Note): Splice {
	if (link.form === 'wiki' && link.from >= from.bodyFrom && endsWikiName.test(wikiTarget(draft, from.path, to))) {
		const part = link.part ? `#${encodePath(link.part)}` : '';
		return replaceRange(link, `[${link.words}](${markdownTarget(from.path, to.path)}${part})`);
	}
	const target = targetFor(draft, from, link, to);
	return replaceRange(link.targetRange, link.from < from.bodyFrom ? inYaml(from, link, target) : target);
}

/** Points a link's path at a file that is no note. */
export function retargetToPath(from: Note, link: Link, toPath: string): Splice {
	return replaceRange(link.targetRange, escapePath(from, link, relativePath(from.path, toPath)));
}

/** Takes a link's markup away and keeps its words. A bare name has no markup to take. */
export function unlink(link: Link): Splice[] {
	if (link.form === 'definition') return [replaceRange(link, link.title ?? '')];
	if (link.form !== 'wiki' && !isUrl(link)) return [];
	return [replaceRange(link, link.title ? `${link.words} (${link.title})` : link.words)];
}

function targetFor(draft: Draft, from: Note, link: Link, to: Note): string {
	const hasExtension = link.target.endsWith('.md') || (isUrl(link) && link.target === '');
	if (link.form === 'wiki' || link.form === 'field')
		return hasExtension ? shortestPath(draft, to) : wikiTarget(draft, from.path, to);
	const file = link.form === 'memory' ? pathInMemories(draft, to) : pathFor(draft, from, link, to);
	return escapePath(from, link, hasExtension ? file : file.slice(0, -3));
}

/** A path that starts where the link's own does: at the top, at the home folder, or at its file. */
function pathFor(draft: Draft, from: Note, {form, target}: Link, to: Note): string {
	const relative = relativePath(from.path, to.path);
	// Obsidian looks for a bare name in the whole vault.
	const isAmbiguous = outsideOf(draft.kb).vault && draft.resolver.hasAmbiguousFileName(to);
	const needsDot = !relative.startsWith('../') && (target.startsWith('./') || (isAmbiguous && form !== 'mention'));
	const fallback = needsDot ? `./${relative}` : relative;
	if (form !== 'mention' && !/^~?\//.test(target)) return fallback;

	// The last folders of the old path give way, one by one, until the new path reaches the note.
	const folders = folderOf(target).split(/(?<=\/)/);
	const ends = to.path.split('/').map((_part, index, parts) => parts.slice(-index - 1).join('/'));
	const paths = folders.flatMap((_folder, index) =>
		ends.map(end => folders.slice(0, folders.length - index).join('') + end),
	);
	const reaches = (each: string): boolean => draft.resolver.noteAt({form, target: each}, from.path) === to;
	return paths.find(reaches) ?? fallback;
}

/** The file's name, or its path from the top of the vault if another file has that name. */
function shortestPath(draft: Draft, to: Note): string {
	const {root} = draft.kb;
	if (!draft.resolver.hasAmbiguousFileName(to)) return `${to.stem}.md`;
	return path.relative(outsideOf(draft.kb).vault ?? root, path.join(root, to.path)).replaceAll(path.sep, '/');
}

/** Serena names a memory by its path from `.serena/memories/`, of which the KB may be a part. */
function pathInMemories({kb}: Draft, to: Note): string {
	return /\/\.serena\/memories\/(.+)/.exec(`${kb.root.replaceAll('\\', '/')}/${to.path}`)?.[1] ?? to.path;
}

function escapePath(from: Note, link: Link, file: string): string {
	if (link.form === 'import') return file.replaceAll(' ', '\\ ');
	if (!isUrl(link)) return file;
	const encoded = encodePath(file);
	if (link.form === 'html') return encoded.replaceAll("'", '%27').replaceAll('&', '%26');
	return from.text[link.targetRange.from - 1] === '<' ? encoded.replaceAll('%20', ' ') : encoded;
}

/** A name in frontmatter must not end its quotes, or its item of a list. */
function inYaml({text}: Note, link: Link, target: string): string {
	const opening = text[link.from - 1];
	if (opening === "'") return target.replaceAll("'", "''");
	if (opening === '"') return target.replace(/["\\]/g, '\\$&');
	return link.form === 'field' && /[,:#[\]{}"']/.test(target) ? yamlString(target) : target;
}

function encodePath(file: string): string {
	return file.replace(/[%\s()<>#?:|"\\]/g, character =>
		/[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
	);
}

function relativePath(fromPath: string, toPath: string): string {
	const folder = folderOf(fromPath);
	if (toPath.startsWith(folder)) return toPath.slice(folder.length);
	return toPath.startsWith('../')
		? '../'.repeat(folder.split('/').length - 1) + toPath
		: posix.relative(`/${folder}`, `/${toPath}`);
}
