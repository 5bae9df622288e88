import {maskCopiesFrom} from '../secrets/files.ts';
import {ancestorsOf, isCheckout} from '../support/files.ts';
import {Draft} from './draft.ts';
import {layouts} from './layouts.ts';
import {readOwnFiles} from './own-files.ts';
import {filesOf, readInstructions} from './read-instructions.ts';

/** A repository as a KB with no notes. It holds the instruction files that lie in it, so that a transaction can correct them. */
export function loadRepository(root: string): Draft {
	const project = ancestorsOf(root).find(isCheckout) ?? root;
	const files = filesOf(readInstructions(root, project).entries).filter(({path}) => !path.startsWith('../'));
	maskCopiesFrom(files);
	const {state: _, ...own} = readOwnFiles(root, new Map());
	return new Draft({
		kb: {
			...own,
			root,
			project,
			isRepository: true,
			notesFolder: '',
			layout: layouts.plain,
			layoutReason: 'it is a repository, of which only the instruction files are read',
			surroundings: {inVault: false, hasHouseRules: false, hasInbox: false},
			otherPaths: new Set(),
		},
		files: new Map(files.map(file => [file.path, file])),
	});
}
