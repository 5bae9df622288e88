import type {Block} from '../note/blocks.ts';
import {isRuleLabel, labelOf} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';
import {memoize} from '../support/memoize.ts';

/** One captured thing: a bullet, a paragraph with what belongs to it, or a whole file that has frontmatter. */
export type InboxItem = Range & {
	/** Its words, without a bullet's marker. */
	readonly text: string;
	/** The headings above it, which may say what it is about. */
	readonly headings: readonly Block[];
	readonly isWholeFile: boolean;
};

/** Other files, such as JSON or CSV, have a structure that splitting into paragraphs would destroy. */
export function isTextCapture({path}: Note): boolean {
	return /(\.(md|markdown|txt|text)|\/[^./]+)$/i.test(path);
}

export const inboxItems = memoize((file: Note): InboxItem[] => {
	if (file.frontmatter) return [{from: 0, to: file.text.length, text: file.text, headings: [], isWholeFile: true}];
	const units: {first: Block; from: number; to: number}[] = [];
	let previous: Block | undefined;
	for (const block of file.blocks) {
		const unit = units.at(-1);
		const {from, to} = block.item && !block.isStep ? block.item : block.group;
		if (block.kind !== 'heading' || block.item) {
			if (unit && (from < unit.to || (previous?.kind !== 'heading' && belongsToPrevious(file, block, unit.first))))
				unit.to = Math.max(unit.to, to);
			else units.push({first: block, from, to});
		}
		previous = block;
	}
	return units.map(({first, from, to}) => {
		const source = file.text.slice(from, to).trimEnd();
		const marker = first.kind === 'item' && !first.isStep ? first.content.from - from : 0;
		const text = marker === 0 ? source : source.slice(marker).replace(new RegExp(`^ {1,${marker}}`, 'gm'), '');
		return {from, to, text, headings: first.headings, isWholeFile: false};
	});
});

/** A list under a lead-in, a code block, a table, and a rule's Why and How to apply make no sense alone. */
function belongsToPrevious(file: Note, block: Block, first: Block): boolean {
	const lead =
		block.lead &&
		block.lead.from >= first.from &&
		!/^\W*(notes?|todo|remember|inbox|misc)\b[^.]{0,30}$/i.test(wordsOf(file, block.lead));
	const refersBack =
		block.kind === 'paragraph' && /^(It|Its|They|Their|This|That|These|Those)\b/.test(wordsOf(file, block));
	return (
		refersBack ||
		lead ||
		block.kind === 'code' ||
		block.kind === 'table-head' ||
		isRuleLabel(labelOf(wordsOf(file, block)))
	);
}

function wordsOf(file: Note, {content}: Block): string {
	return file.text.slice(content.from, content.to);
}
