// What must stay together when text moves, so that "it", "except" and a Why keep what they point at.

import {languageOf, statementsOf} from '../../compare/statements.ts';
import {anyOf} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import type {Claim} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {contains, type Range} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {refersBack} from './references.ts';

/** A paragraph with the lists, tables, code, labelled paragraphs and afterthoughts that follow it. */
export type Passage = Range & {readonly blocks: readonly [Block, ...Block[]]; readonly claims: readonly Claim[]};

const pointerLabel = new RegExp(String.raw`^${anyOf('pointerLabels')}\b`);

/** A paragraph of no more words than this, with no full stop, names what follows it, as a date does in a log. */
const maxLabelWords = 5;

/** A note's text between its headings, in order. In a language that dream cannot read, all under a heading is one passage. */
export const passagesOf = memoize((note: Note): Passage[] => {
	const claimsByBlock = groupBy(note.claims, ({block}) => block);
	const runs: [Block, ...Block[]][] = [];
	let isOpen = false;
	let isLabelled = false;
	for (const [first, ...rest] of groupBy(note.blocks, ({group}) => group).values()) {
		if (!first || isSectionHeading(first)) {
			isOpen = false;
			continue;
		}
		const run = runs.at(-1);
		const standsApart = isPointer(note, first) || isDefinition(note, first);
		const isLabel = !standsApart && namesWhatFollows(note, first);
		const continues = !isProse(note, first) || first.lead || refersBack(note, first) || (isLabelled && !isLabel);
		const followsDirectly = isOpen && note.text.slice(run?.at(-1)?.group.to, first.group.from).trim() === '';
		if (run && followsDirectly && !standsApart && (continues || !languageOf(note))) {
			for (const block of [first, ...rest]) run.push(block);
			isLabelled ||= isLabel;
		} else {
			runs.push([first, ...rest]);
			isLabelled = isLabel;
		}
		isOpen = !standsApart;
	}
	return runs.map(blocks => ({
		from: blocks[0].group.from,
		to: (blocks.at(-1) ?? blocks[0]).group.to,
		blocks,
		claims: blocks.flatMap(block => claimsByBlock.get(block) ?? []),
	}));
});

/** A heading of the note itself, as against one inside a list item or a quotation. */
export function isSectionHeading({kind, item, from, to, group}: Block): boolean {
	return kind === 'heading' && !item && from === group.from && to === group.to;
}

/** A paragraph that is in no list or quotation. */
export function isProse({text}: Note, {kind, item, from}: Block): boolean {
	return kind === 'paragraph' && !item && text[from] !== '>';
}

/** A line such as "Related: [[x]]", which only leads to other notes. */
export function isPointer(note: Note, block: Block): boolean {
	if (block.kind !== 'paragraph' || !pointerLabel.test(note.text.slice(block.from, block.to))) return false;
	return statementsOf(note).every(({claim, tokens}) => !contains(block, claim) || !tokens.some(({isTerm}) => isTerm));
}

/** A footnote's text, or the address of a reference link. */
export function isDefinition({text}: Note, {kind, content}: Block): boolean {
	return kind !== 'code' && /^\[[^\]\n]{1,200}\]:/.test(text.slice(content.from, content.from + 203));
}

/** The labels, such as `[^1]`, that a block of definitions gives a meaning, each with that meaning. */
export function definitionsIn(note: Note, block: Block): [label: string, text: string][] {
	const source = isDefinition(note, block) ? note.text.slice(block.content.from, block.content.to) : '';
	return [...source.matchAll(/^ {0,3}(\[[^\]\n]+\]):(.*)/gm)].map(([, label = '', text = '']) => [
		label.toLowerCase(),
		text.trim(),
	]);
}

/** The definitions whose marks stand in a text. */
export function definitionsFor(note: Note, text: string): Passage[] {
	return definingPassagesOf(note).filter(({blocks: [block]}) =>
		definitionsIn(note, block).some(([label]) => text.toLowerCase().includes(label)),
	);
}

export const definingPassagesOf = memoize((note: Note): Passage[] =>
	note.text.includes(']:') ? passagesOf(note).filter(({blocks: [block]}) => isDefinition(note, block)) : [],
);

function namesWhatFollows(note: Note, block: Block): boolean {
	const text = blockText(note.text, block).replace(/[*_]+$/, '');
	const isShort = text.length < 60 && text.split(' ').length <= maxLabelWords;
	return isProse(note, block) && (/[?？]$/.test(text) || (isShort && !/[.!。！]$/.test(text)));
}
