import {CoverIndex} from '../../compare/cover.ts';
import {statementsOf} from '../../compare/statements.ts';
import {blockText} from '../../note/blocks.ts';
import {labelOf} from '../../note/claims.ts';
import {lazy} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import type {Transition, Violation} from './transition.ts';

/** What became of the claims that a change does not keep word for word. */
export type ClaimFates = {
	readonly covered: number;
	readonly removed: number;
	readonly violations: readonly Violation[];
};

/** Every claim is kept, covered by a kept claim, or named as removed. */
export function checkClaims({before, after, named}: Transition): ClaimFates {
	const kept = new Set(['', ...after.flatMap(note => note.claims.map(({text}) => withoutLabel(text)))]);
	// A title may live on as an alias.
	const titles = lazy(() => new Set(after.flatMap(note => [note.title, ...note.fields.aliases])));
	const keepers = lazy(() => new CoverIndex(after.flatMap(statementsOf)));
	const violations: Violation[] = [];
	let [covered, removed] = [0, 0];

	for (const note of before) {
		for (const [index, claim] of note.claims.entries()) {
			if (kept.has(withoutLabel(claim.text))) continue;
			const statement = statementsOf(note)[index];
			const isTitle = claim.block.kind === 'heading' && titles().has(blockText(note.text, claim.block));
			if (named.has(oneLine(claim.text))) removed++;
			else if (isTitle || (statement && keepers().find(statement))) covered++;
			else violations.push({kind: 'lost', note: note.origin, text: oneLine(claim.text)});
		}
	}
	return {covered, removed, violations};
}

/** These two labels belong to a paragraph, and may pass from one of its sentences to the next. */
function withoutLabel(text: string): string {
	const label = labelOf(text);
	return oneLine(/why|how to apply/i.test(label) ? text.slice(label.length) : text);
}
