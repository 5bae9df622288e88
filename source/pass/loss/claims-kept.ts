import {CoverIndex, exactForm} from '../../compare/cover.ts';
import {type Statement, statementsOf} from '../../compare/statements.ts';
import {blockText} from '../../note/blocks.ts';
import {type Claim, isRuleLabel, labelOf} from '../../note/claims.ts';
import {lazy} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import {claimTextsOf, type Transition, type Violation} from './transition.ts';

/** What became of the claims that a change does not keep word for word. */
export type ClaimFates = {
	readonly covered: number;
	readonly removed: number;
	readonly violations: readonly Violation[];
};

/** Every claim is kept, covered by a kept claim, or named as removed. */
export function checkClaims({before, after, named}: Transition): ClaimFates {
	const keptTexts = lazy(() => claimTextsOf(after));
	const keptForms = lazy(() => new Set(['', ...after.flatMap(note => note.claims.map(formOf))]));
	// A title may live on as an alias.
	const titles = lazy(() => new Set(after.flatMap(note => [note.title, ...note.fields.aliases])));
	const keepers = lazy(() => new CoverIndex(after.flatMap(statementsOf)));
	const isCovered = (statement: Statement | undefined): boolean =>
		statement !== undefined && keepers().find(statement) !== undefined;
	const violations: Violation[] = [];
	let [covered, removed] = [0, 0];

	for (const note of before) {
		for (const [index, claim] of note.claims.entries()) {
			if (keptTexts().has(claim.text) || keptForms().has(formOf(claim))) continue;
			const isTitle = claim.block.kind === 'heading' && titles().has(blockText(note.text, claim.block));
			if (named.has(oneLine(claim.text))) removed++;
			else if (isTitle || isCovered(statementsOf(note)[index])) covered++;
			else violations.push({kind: 'lost', note: note.origin, text: oneLine(claim.text)});
		}
	}
	return {covered, removed, violations};
}

/** Code must keep its spacing. In prose, these two labels belong to a paragraph, and may pass from one of its sentences to the next. */
function formOf(claim: Claim): string {
	const label = labelOf(claim.text);
	if (claim.block.kind === 'code')
		return exactForm(claim).replace(new RegExp(`^ {0,${claim.from - claim.block.from}}`, 'gm'), '');
	return oneLine(isRuleLabel(label) ? claim.text.slice(label.length) : claim.text);
}
