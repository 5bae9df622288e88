import type {Block} from '../../note/blocks.ts';
import {namingHeadingOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {insertAt, type Splice} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {type Joining, joinPassages, mergeSection} from './merge-section.ts';
import {endOf, type Section, sectionsOf} from './sections.ts';

/** Where a section of the other note ends up: the base's section that takes it in, and its heading's level there. */
type Placing = {readonly host: Section; readonly level: number; readonly isNew: boolean};

/** The splices that give `base` every passage of `other` that it does not cover, each whole and under its own headings. */
export function mergeBodies(joining: Joining): Splice[] {
	const {base, other} = joining;
	const own = sectionsOf(base);
	const unused = groupBy(own.toReversed(), ({key}) => key);
	const children = groupBy(own, ({parent}) => parent);
	const placings = new Map<Section | undefined, Placing>();
	const splices: Splice[] = [];
	const added: {depth: number; splice: Splice}[] = [];

	for (const section of sectionsOf(other)) {
		const parent = placings.get(section.parent) ?? {host: own[0], level: 0, isNew: false};
		const twin = parent.isNew ? undefined : unused.get(section.key)?.pop();
		if (twin) {
			placings.set(section, {host: twin, level: twin.heading?.level ?? titleLevelOf(base), isNew: false});
			for (const splice of mergeSection(joining, twin, section)) splices.push(splice);
		} else if (section.heading) {
			// A deeper heading than the one before it would become a part of that section.
			const sibling = parent.isNew ? undefined : children.get(parent.host)?.at(-1)?.heading;
			const level = Math.min(6, sibling?.level ?? Math.max(parent.level + 1, section.heading.level));
			placings.set(section, {host: parent.host, level, isNew: true});
			const text = `\n${headingLine(other, section.heading, level)}\n${joinPassages(other, section.passages)}`;
			added.push({depth: parent.host.heading?.level ?? 0, splice: insertAt(endOf(base, parent.host), text)});
		}
	}
	// Where several sections end at one place, the innermost gets its additions first.
	return [...splices, ...added.sort((a, b) => b.depth - a.depth).map(({splice}) => splice)];
}

function titleLevelOf(note: Note): number {
	return namingHeadingOf(note)?.level === 1 ? 1 : 0;
}

function headingLine({text}: Note, {content}: Block, level: number): string {
	return `${'#'.repeat(level)} ${text.slice(content.from, content.to).replace(/\s*\n\s*/g, ' ')}`;
}
