import type {Token} from '../../language/tokens.ts';
import {hasKind} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import type {MatchedClaims, Matching} from '../claims/match-claims.ts';
import {findScopeDifference} from '../claims/scope.ts';
import {leavesBothTrue} from '../contrasts/contrast.ts';
import {isManyValuedVerb} from '../contrasts/roles.ts';
import {captionOf, headlineOf} from '../statements.ts';
import {subjects} from '../thresholds.ts';

/** Two notes written from one template for different things, such as staging and production, or sprint 7 and sprint 8. */
export function areSiblings(a: Note, b: Note, matching: Matching): boolean {
	const headlines = matchOfHeadlines(a, b, matching);
	const closeness = headlines?.closeness ?? 0;
	if (leavesBothTrue(headlines?.contrast) && closeness >= subjects.minClosenessOfSiblings) return true;
	// Parallel lines that each name their own identifier describe two things, such as two channels with a job each.
	const hasOwnIdentifiers =
		headlines?.contrast !== undefined &&
		closeness >= subjects.minClosenessOfSiblingHeadlines &&
		matching.some(
			match =>
				match !== headlines && match.closeness >= subjects.minClosenessOfSiblings && differsOnlyIn(match, 'code'),
		);
	const isNumbered = matching
		.between(({claim}) => claim.block === a.titleHeading)
		.some(match => differsOnlyIn(match, 'number'));
	return hasOwnIdentifiers || isNumbered || findScopeDifference(captionOf(a), captionOf(b)) !== undefined;
}

/** The notes open by saying what one thing is, as "a Netgear box" and "a MikroTik box" do. Only a reader knows whether it can be both. */
export function mayExcludeEachOther(a: Note, b: Note, matching: Matching): boolean {
	const headlines = matchOfHeadlines(a, b, matching);
	return (
		headlines?.contrast?.kind === 'many' &&
		headlines.shared >= subjects.minSharedOfExclusiveHeadlines &&
		!headlines.a.tokens.some(isManyValuedVerb) &&
		!hasKind(headlines.a.tokens, 'negation', 'also', 'may')
	);
}

function matchOfHeadlines(a: Note, b: Note, matching: Matching): MatchedClaims | undefined {
	const [first, second] = [headlineOf(a), headlineOf(b)];
	return matching.between((mine, theirs) => mine === first && theirs === second)[0];
}

function differsOnlyIn({contrast}: MatchedClaims, kind: Token['kind']): boolean {
	return (
		contrast !== undefined && [contrast.a, contrast.b].every(words => words.length === 1 && words[0]?.kind === kind)
	);
}
