import {labelKey, settingKey} from '../../compare/statements.ts';
import type {Block} from '../../note/blocks.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {insertAt, type Splice} from '../../note/splice.ts';
import {addTo, groupBy} from '../../support/collections.ts';

/** A place under some headings. The text before the first heading, or under the title, has an empty key. */
type Section = {readonly key: string; readonly headingLines: readonly string[]};

export function sectionOf(note: Note, block: Block): Section {
	const title = note.blocks[0]?.kind === 'heading' ? note.titleHeading : undefined;
	const headings = [...block.headings, ...(block.kind === 'heading' ? [block] : [])].filter(
		heading => heading !== title,
	);
	return {
		key: headings.map(heading => labelKey(note, heading)).join('/'),
		headingLines: headings.map(({from, to}) => note.text.slice(from, to).trimEnd()),
	};
}

/** Collects additions to a note's body, each in the section where it belongs. */
export class BodyOutline {
	readonly #note: Note;
	readonly #blocks: Map<string, Block[]>;
	readonly #extensions: Splice[] = [];
	readonly #paragraphs = new Map<string, string[]>();
	readonly #sections = new Map<string, Section>();

	constructor(note: Note) {
		this.#note = note;
		this.#blocks = groupBy(note.blocks, block => sectionOf(note, block).key);
	}

	/** The last bullet list in a section that has the given lead-in, or none. */
	findList({key}: Section, leadKey: string | undefined): {end: number; marker: string} | undefined {
		const {text} = this.#note;
		const first = this.#blocks.get(key)?.findLast(({kind, from, group, lead}) => {
			return (
				kind === 'item' &&
				from === group.from &&
				/[-*+]/.test(text.charAt(from)) &&
				(lead && labelKey(this.#note, lead)) === leadKey
			);
		});
		return first && {end: first.group.to, marker: text.charAt(first.from)};
	}

	findTableEnd({key}: Section, setting: string): number | undefined {
		return this.#blocks
			.get(key)
			?.findLast(block => block.kind === 'row' && !block.item && settingKey(this.#note, block) === setting)?.group.to;
	}

	/** The end of the paragraph that has a label. `isClosed` means that another sentence can follow on the same line. */
	findLabelled({key}: Section, label: string): {end: number; isClosed: boolean} | undefined {
		const wordsOf = ({content}: Block): string => this.#note.text.slice(content.from, content.to).trimEnd();
		const isGeneric = isRuleLabel(label);
		const paragraph = this.#blocks.get(key)?.findLast(block => {
			const words = wordsOf(block);
			return (
				block.kind === 'paragraph' && !block.item && labelOf(words) === label && !/[:：]\W*$|\n(\*\*|\w+:)/.test(words)
			);
		});
		return (
			paragraph && {
				end: paragraph.content.from + wordsOf(paragraph).length,
				isClosed: isGeneric && /[\p{L}`)]{2}[.!?]$|[。！？]$/u.test(wordsOf(paragraph).slice(-4)),
			}
		);
	}

	extend(splice: Splice): void {
		this.#extensions.push(splice);
	}

	/** `text` ends in a line break. With no text, this only makes sure that the section exists. */
	addParagraph(section: Section, text: string): void {
		this.#sections.set(section.key, section);
		addTo(this.#paragraphs, section.key, text);
	}

	splices(): Splice[] {
		const note = this.#note;
		const inPlace: Splice[] = [];
		let appended = '';
		let lastHeadings: readonly string[] = [];
		for (const [key, {headingLines}] of this.#sections) {
			const text = (this.#paragraphs.get(key) ?? [])
				.filter(Boolean)
				.map(paragraph => `\n${paragraph}`)
				.join('');
			const last = this.#blocks.get(key)?.at(-1);
			const firstHeading = note.blocks[0];
			if (last) {
				inPlace.push(insertAt(last.group.to, text));
			} else if (key === '' && firstHeading) {
				inPlace.push(insertAt(firstHeading.from, `${text.slice(1)}\n`));
			} else {
				const shared = headingLines.findIndex((line, depth) => line !== lastHeadings[depth]);
				appended +=
					headingLines
						.slice(Math.max(0, shared))
						.map(line => `\n${line}\n`)
						.join('') + text;
				lastHeadings = headingLines;
			}
		}
		return [
			...this.#extensions,
			...inPlace,
			insertAt(note.blocks.at(-1)?.group.to ?? note.text.length, appended),
		].filter(({text}) => text !== '');
	}
}
