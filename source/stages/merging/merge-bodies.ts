import {CoverIndex, covers} from '../../compare/cover.ts';
import {labelKey, type Statement, settingKey, statementsOf} from '../../compare/statements.ts';
import type {Block} from '../../note/blocks.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {insertAt, type Range, replaceRange, type Splice} from '../../note/splice.ts';
import {groupBy, uniqueBy} from '../../support/collections.ts';
import {BodyOutline, sectionOf} from './body-outline.ts';

/** The splices that give `base` every claim of `other` that it does not cover, each under its heading or label. */
export function mergeBodies(base: Note, other: Note, isLeftOut: (statement: Statement) => boolean): Splice[] {
	const kept = new CoverIndex(statementsOf(base));
	const standsAlike = (mine: Statement, theirs: Statement): boolean =>
		mine.claim.block.isStep === theirs.claim.block.isStep &&
		settingKey(base, mine.claim.block) === settingKey(other, theirs.claim.block);
	const title = other.titleHeading;
	const missing = statementsOf(other).filter(
		theirs =>
			theirs.claim.block !== title &&
			!isBareLabel(theirs) &&
			!isLeftOut(theirs) &&
			!kept.find(theirs, mine => standsAlike(mine, theirs)),
	);

	const fuller = fullerWordings(base, missing, standsAlike);
	const replacing = new Set(fuller.values());
	const outline = new BodyOutline(base);
	const units = groupBy(
		missing.filter(theirs => !replacing.has(theirs)),
		({claim}) => claim.block.group,
	);
	const leads = new Set([...units.values()].flatMap(([first]) => (first ? leadsOf(first.claim.block) : [])));
	for (const [group, statements] of units) {
		if (!statements.every(({claim}) => leads.has(claim.block))) addUnit(outline, other, group, statements);
	}
	return [...[...fuller].map(([mine, theirs]) => replaceRange(mine.claim, theirs.claim.text)), ...outline.splices()];
}

/** Of two wordings of a sentence, the fuller takes the other's place. */
function fullerWordings(
	base: Note,
	missing: readonly Statement[],
	standsAlike: (mine: Statement, theirs: Statement) => boolean,
): Map<Statement, Statement> {
	const isSentence = ({claim}: Statement): boolean =>
		['paragraph', 'item'].includes(claim.block.kind) && !claim.block.isStep && !/[:：]\W*$/.test(claim.text.slice(-4));
	const offered = new CoverIndex(missing.filter(theirs => isSentence(theirs) && !theirs.claim.text.includes('\n')));
	const used = new Set<Statement>();
	const replaced = new Map<Statement, Statement>();
	for (const mine of statementsOf(base).filter(isSentence)) {
		const theirs = offered.find(
			mine,
			fuller =>
				!used.has(fuller) &&
				covers(fuller, mine) &&
				standsAlike(mine, fuller) &&
				labelOf(fuller.claim.text) === labelOf(mine.claim.text),
		);
		if (!theirs) continue;
		used.add(theirs);
		replaced.set(mine, theirs);
	}
	return replaced;
}

/** Adds what is missing of one paragraph, list, table or code block. */
function addUnit(outline: BodyOutline, other: Note, group: Range, statements: readonly Statement[]): void {
	const block = statements[0]?.claim.block;
	if (!block) return;
	const section = sectionOf(other, block);
	const sourceOf = ({from, to}: Range): string => `${other.text.slice(from, to).trimEnd()}\n`;
	const opening = other.text.slice(group.from, group.from + 8).trimStart();
	const leads = leadsOf(block);
	const lead = leads.at(-1);
	const withLead = (text: string): string => [...leads.map(sourceOf), text].join('\n');

	if (block.kind === 'heading') {
		outline.addParagraph(section, '');
	} else if (block.kind === 'paragraph' && !block.item && !opening.startsWith('>')) {
		addSentences(outline, other, statements, withLead);
	} else if (/^[-*+]\s/.test(opening)) {
		const items = uniqueBy(
			statements.flatMap(({claim}) => claim.block.item ?? []),
			item => item.from,
		).map(sourceOf);
		const list = leads.length <= 1 && outline.findList(section, lead && labelKey(other, lead));
		if (list) outline.extend(insertAt(list.end, items.map(item => item.replace(/^\s*[-*+]/, list.marker)).join('')));
		else outline.addParagraph(section, withLead(items.join('')));
	} else {
		const head = block.kind === 'row' && !block.item ? block.lead : undefined;
		const tableEnd = head && outline.findTableEnd(section, settingKey(other, block));
		if (tableEnd) outline.extend(insertAt(tableEnd, statements.map(({claim}) => sourceOf(claim.block)).join('')));
		else outline.addParagraph(section, withLead(sourceOf(group)));
	}
}

function addSentences(
	outline: BodyOutline,
	other: Note,
	statements: readonly Statement[],
	withLead: (text: string) => string,
): void {
	const block = statements[0]?.claim.block;
	if (!block) return;
	const label = labelOf(other.text.slice(block.content.from, block.content.to));
	const hasInnerLabel = statements.some(({claim}) => claim.from > block.content.from && labelOf(claim.text) !== '');
	const text = statements
		.map(({claim}, index) => (index === 0 ? '' : labelOf(claim.text) ? '\n' : ' ') + claim.text)
		.join('');
	const words = text.startsWith(label) ? text.slice(label.length) : text;
	const section = sectionOf(other, block);
	const twin = label !== '' && !hasInnerLabel && !block.lead ? outline.findLabelled(section, label) : undefined;

	if (twin)
		outline.extend(insertAt(twin.end, `${twin.isClosed ? ' ' : '\n\n'}${twin.isClosed ? words : label + words}`));
	else outline.addParagraph(section, withLead(`${labelOf(words) ? text : label + words}\n`));
}

/** The lines that introduce a block's whole list, table or code, outermost first. */
function leadsOf(block: Block): Block[] {
	const leads: Block[] = [];
	for (let {lead} = block; lead; lead = lead.lead) if (lead.group !== block.group) leads.push(lead);
	return leads.reverse();
}

function isBareLabel({claim, tokens}: Statement): boolean {
	return tokens.length === 0 && labelOf(claim.text) === claim.text;
}
