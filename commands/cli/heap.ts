import type {Draft} from '../../source/kb/draft.ts';

const maxNotesOnALooseHeap = 30_000;

/** Node lets its heap grow to several times what it holds before collecting. For a very large KB that is gigabytes. */
export function fitHeapTo({files}: Draft): void {
	if (files.size > maxNotesOnALooseHeap)
		process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=20');
}
