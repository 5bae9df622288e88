import {type Block, blockText} from '../../note/blocks.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {isDefinition, isSectionHeading} from '../shared/passages.ts';
import {headsWhatFollows, plainlyRefersBack, refersBack} from '../shared/references.ts';
import {isContainerLabel} from './labels.ts';

/** Blocks that make sense only together. `size` counts them. */
export type Unit = {readonly first: Block; readonly from: number; readonly to: number; readonly size: number};

/** `introduced` tests whether a block is one more of those that a line of the unit introduces. */
type OpenUnit = Unit & {readonly last: Block; readonly introduced?: (block: Block) => boolean};

export function unitsOf(file: Note): Unit[] {
	const units: OpenUnit[] = [];
	let isOpen = false;
	for (const block of file.blocks) {
		const isInOwnLine = block.item && !block.isStep && file.text[block.group.from] !== '>';
		const {from, to} = (isInOwnLine && block.item) || block.group;
		const open = isOpen ? units.at(-1) : undefined;
		isOpen = !isFraming(file, block);
		if (!isOpen) continue;

		const isParted = open && file.text.slice(open.to, Math.max(from, open.to)).trim() !== '';
		const stillIntroduced = open?.introduced?.(block) ? open.introduced : undefined;
		const introduced = open && !isParted ? (stillIntroduced ?? introducedBy(file, open.last, block)) : undefined;
		if (open && (from < open.to || introduced || continues(file, block, open)))
			units[units.length - 1] = {...open, to: Math.max(open.to, to), size: open.size + 1, last: block, introduced};
		else units.push({first: block, last: block, from, to, size: 1});
	}
	return units;
}

/** If a line introduces the block after it, the test for the rest of what it introduces. */
function introducedBy(file: Note, line: Block, next: Block): OpenUnit['introduced'] {
	if (headsWhatFollows(file, line)) return block => !headsWhatFollows(file, block);
	const text = blockText(file.text, line);
	const endsInColon = /[:：][*_]*$/.test(text);
	const isParagraph = line.kind === 'paragraph' && !line.item;
	// A line with no full stop directly over a list is its lead-in, colon or not.
	if (next.item && isParagraph && !/[.!。！]\W*$/.test(text)) return block => block.item !== undefined;
	if (!endsInColon) return undefined;
	if (line.item && next.item && next.item !== line.item) return block => block.group === line.group;
	const isPlain = (block: Block): boolean =>
		block.kind === 'paragraph' && !block.item && !/[:：][*_]*$/.test(blockText(file.text, block));
	return isParagraph && isPlain(next) ? isPlain : undefined;
}

/** Numbered steps, code, a table, a Why and an exception make no sense alone. */
function continues(file: Note, block: Block, unit: Unit): boolean {
	if (block.lead && block.lead.from >= unit.from) return true;
	if (block.kind === 'code' || block.kind === 'table-head' || block.isStep) return true;
	const label = labelOf(blockText(file.text, block));
	if (block.item || label) return isRuleLabel(label) || plainlyRefersBack(file, block);
	return !headsWhatFollows(file, block) && refersBack(file, block);
}

export function isFraming(file: Note, block: Block): boolean {
	const isContainerLead = block.kind === 'paragraph' && !block.item && /[:：]\**$/.test(blockText(file.text, block));
	return (
		isSectionHeading(block) ||
		isLoneDefinition(file, block) ||
		(isContainerLead && isContainerLabel(blockText(file.text, block)))
	);
}

export function isLoneDefinition(file: Note, block: Block): boolean {
	return !block.item && block.from === block.group.from && isDefinition(file, block);
}
