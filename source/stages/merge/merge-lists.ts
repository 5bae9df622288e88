import {languageOf} from '../../compare/statements.ts';
import type {Block} from '../../note/blocks.ts';
import type {Claim} from '../../note/claims.ts';
import {coverKeyOf, headingsOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {insertAt, type Range, type Splice} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import type {Passage} from '../shared/passages.ts';
import {refersBack} from '../shared/references.ts';

type Side = {readonly note: Note; readonly passage: Passage};

/** A passage that ends in a bullet list or a table whose lines stand each by itself. */
type List = {
	/** Equal for two lists that are introduced by the same words. */
	readonly introduction: string;
	/** Each top-level item or row, by what it says. */
	readonly lines: ReadonlyMap<string, Range>;
	/** Under a lead-in or a heading, bullets may be the steps of a procedure. */
	readonly mayBeSteps: boolean;
};

/** Adds the items or rows that one list lacks, each before the line that followed it. Nothing, if the two are not one list. */
export function mergeLists(own: Side, theirs: Side): Splice[] | undefined {
	const [mine, other] = [listOf(own.note)(own.passage), listOf(theirs.note)(theirs.passage)];
	if (!mine || !other || mine.introduction !== other.introduction) return undefined;
	const twins = [...other.lines.keys()].flatMap(key => mine.lines.get(key) ?? []);
	const isReordered = twins.some((twin, index) => twin.from < (twins[index - 1]?.from ?? 0));
	if (isReordered && (mine.mayBeSteps || twins.length < other.lines.size)) return undefined;

	const [first] = mine.lines.values();
	const marker = own.note.text.charAt(first?.from ?? 0);
	let position = own.passage.to;
	const splices = [...other.lines].reverse().flatMap(([key, {from, to}]) => {
		const twin = mine.lines.get(key);
		if (twin) position = twin.from;
		const line = theirs.note.text.slice(from, to).trimEnd();
		return twin ? [] : insertAt(position, `${line.replace(/^[-*+](?=\s)/, marker)}\n`);
	});
	return splices.reverse();
}

const listOf = memoize((note: Note) =>
	memoize(({blocks, claims}: Passage): List | undefined => {
		const last = blocks.at(-1) ?? blocks[0];
		const lineOf = (block: Block): Range | undefined =>
			block.group === last.group ? (block.item ?? (block.kind === 'row' ? block : undefined)) : undefined;
		const keyOf = (some: readonly Claim[] = []): string => some.map(claim => coverKeyOf(note, claim)).join('\n');
		const byLine = groupBy(claims, ({block}) => lineOf(block));
		const introduction = keyOf(byLine.get(undefined));
		byLine.delete(undefined);

		const openings = [...byLine.values()].flatMap(([first]) => first?.block ?? []);
		const isBulleted = /^[-*+]\s/.test(note.text.slice(last.group.from, last.group.from + 2));
		const standAlone = isBulleted
			? languageOf(note) && openings.every(block => !refersBack(note, block))
			: last.kind === 'row' && !last.item && note.text[last.from] !== '>';
		const lines = new Map([...byLine].flatMap(([range, own]) => (range ? [[keyOf(own), range] as const] : [])));
		// A line that recurs is a step or an entry of a log, and its place matters.
		if (!standAlone || lines.size < byLine.size) return undefined;
		const mayBeSteps = isBulleted && (openings[0]?.lead !== undefined || headingsOf(note, last).length > 0);
		return {introduction: `${isBulleted} ${introduction}`, lines, mayBeSteps};
	}),
);
