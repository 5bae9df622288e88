import fs from 'node:fs';
import path from 'node:path';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import {isInside} from '../../support/files.ts';
import {digest} from '../../support/hash.ts';
import type {Host} from './host.ts';

/** The KB as an agent may see it. `hidden` are the paths that a symlink takes outside it. */
type View = {readonly draft: Draft; readonly hidden: ReadonlySet<string>};

/** A KB may be a stranger's clone, whose symlink would otherwise send any file of the user's to a model. */
export async function viewOf(host: Host): Promise<View> {
	const loaded = await host.load();
	const {kb} = loaded;
	const leaves = (note: Note): boolean =>
		note.unwritable !== undefined && !isInside(kb.root, fs.realpathSync(path.join(kb.root, note.path)));
	const hidden = new Set([...loaded.files.values()].filter(leaves).map(note => note.path));
	if (hidden.size === 0) return {draft: loaded, hidden};

	const settings = hidden.has('DREAM.md') ? {...kb.settings, houseStyle: undefined} : kb.settings;
	const draft = loaded.with({
		kb: {...kb, settings, otherPaths: new Set([...kb.otherPaths, ...hidden])},
		files: new Map([...loaded.files].filter(([name]) => !hidden.has(name))),
	});
	return {draft, hidden};
}

/** Changes whenever one of the files does. */
export function revisionOf(files: readonly Note[]): string {
	return digest(files.map(file => digest(file.path, file.text)).join());
}
