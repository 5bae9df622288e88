import {hideLinkedFiles, type View} from '../clients/trust.ts';
import type {Note} from '../note/note.ts';
import {leadsInside} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import type {Host} from './host.ts';

/** The KB without the files that a symlink takes outside it. */
export async function viewOf(host: Host): Promise<View> {
	const loaded = await host.load();
	return hideLinkedFiles(loaded, file => leadsInside(loaded.kb.root, file));
}

/** Changes whenever one of the files does. */
export function revisionOf(files: readonly Note[]): string {
	return digest(files.map(file => digest(file.path, file.text)).join());
}
