import type {Note} from '../../note/note.ts';
import {lineStart} from '../../note/splice.ts';
import {formatNumber} from '../../support/text.ts';
import type {Draft} from '../draft.ts';
import {type IndexUse, indexBudget, measureIndex} from '../index-budget.ts';
import {indexName} from '../roles.ts';
import type {EntryFile} from './entry-file.ts';
import type {Budget, Client} from './memory-file.ts';

/** How much of its client's budget a file takes. */
export type BudgetUse = IndexUse & {
	readonly file: Note;
	readonly client: Client;
	readonly budget: Budget;
	/** Above 1 it is over its budget. */
	readonly share: number;
};

/** Of each `MEMORY.md` that is an index, and each file of entries whose client has a budget. */
export function budgetUsesOf(draft: Draft): BudgetUse[] {
	const indexes = draft.indexes.filter(({stem, path}) => `${stem}.md` === indexName && !draft.entryFileOf(path));
	return [
		...draft.entryFiles.flatMap(({file, memory: {client, budget}}) =>
			client && budget ? measureUse(file, client, budget) : [],
		),
		...indexes.map(index => measureUse(index, 'Claude Code', indexBudget)),
	];
}

export function measureUse(file: Note, client: Client, budget: Budget): BudgetUse {
	const use = client === 'Claude Code' ? measureIndex(file) : measureCharacters(file, client, budget);
	const share = Math.max(use.characters / budget.characters, use.lines / (budget.lines ?? Number.POSITIVE_INFINITY));
	return {...use, file, client, budget, share};
}

/** As in "120 of 200 lines, 9,000 of 25,000 characters". */
export function describeUse({lines, characters, budget}: BudgetUse): string {
	const inLines = budget.lines === undefined ? '' : `${formatNumber(lines)} of ${budget.lines} lines, `;
	return `${inLines}${formatNumber(characters)} of ${formatNumber(budget.characters)} characters`;
}

function measureCharacters({text}: Note, client: Client, budget: Budget): IndexUse {
	const characters = lengthFor(client, text.trimEnd());
	return {lines: 0, characters, cutAt: characters > budget.characters ? lineStart(text, budget.characters) : undefined};
}

/** Gives a test that takes room in a file for each text in turn, and says which budget a text would exceed. */
export function createRoomTaker({file, memory: {client, budget}}: EntryFile): (text: string) => string | undefined {
	if (!client || !budget) return () => undefined;
	let {characters, lines} = measureUse(file, client, budget);
	return text => {
		const after = {characters: characters + lengthFor(client, text), lines: lines + text.split('\n').length - 1};
		if (after.characters > budget.characters) return `${formatNumber(budget.characters)} characters`;
		if (budget.lines !== undefined && after.lines > budget.lines) return `${budget.lines} lines`;
		({characters, lines} = after);
		return undefined;
	};
}

/** Hermes is written in Python, which counts an emoji as one character where JavaScript counts two. */
function lengthFor(client: Client, text: string): number {
	return client === 'Hermes' ? [...text].length : text.length;
}
