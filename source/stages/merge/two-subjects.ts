// In a flat list a line may take its subject from the one above it, and then two equal lines are two facts.
import {commonEnds} from '../../compare/claims/alignment.ts';
import {isGeneralSubject} from '../../compare/contrasts/roles.ts';
import {headlineOf} from '../../compare/statements.ts';
import {entries as thresholds} from '../../compare/thresholds.ts';
import {eachHasOwnTerm, hasId, hasKind, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {isAboutTaste, mayLackSubject, namesIn, testOfOpening} from '../shared/bullets.ts';

/** Whether the equal entries at two places each follow a line that brings up a subject of its own. */
export function haveTwoSubjects(entries: readonly Note[], upper: number, lower: number): boolean {
	const entry = entries[upper];
	if (!entry || holdsAnywhere(entry)) return false;
	const followIntroductions = (distance: number): boolean => {
		const [first, second] = [entries[upper - distance], entries[lower - distance]];
		return (
			first !== undefined &&
			second !== undefined &&
			lower - distance > upper &&
			introduceTwoThings(first, second, entry)
		);
	};
	// Far down a list, any two lines follow two names by chance.
	const areNear = lower - upper <= thresholds.maxLinesOfRecord + 1;
	return (
		[1, 2].some(followIntroductions) ||
		(areNear && eachHasOwnTerm(nameAbove(entries, upper), nameAbove(entries, lower)))
	);
}

/** A fact about the owner, or a standing rule. */
function holdsAnywhere(entry: Note): boolean {
	const opening = wordsOf(entry).slice(0, 2);
	const isRule = hasKind(opening.slice(0, 1), 'always', 'negation') || opening[0]?.text === 'Use';
	return isRule || opening.some(isGeneralSubject);
}

/** "The user's son…" and "The user's daughter…", "Project Apollo…" and "Project Gemini…", "…drives a van" and "…owns a flat". */
function introduceTwoThings(first: Note, second: Note, entry: Note): boolean {
	const [mine, theirs] = [wordsOf(first), wordsOf(second)];
	if ([first, second].some(saysWhatOwnerLikes) || !eachHasOwnTerm(mine, theirs)) return false;
	const common = mine.slice(0, commonEnds(mine, theirs).start);
	const last = common.at(-1);
	const arePossessed = isGeneralSubject(last) && [first, second].every(isPossessive);
	// "The project" means whichever project was named last.
	const [article, noun] = wordsOf(entry);
	const pointsAtBoth = article?.kind === 'the' && noun !== undefined && hasId(mine, noun.id) && hasId(theirs, noun.id);
	return (
		arePossessed ||
		pointsAtBoth ||
		common.some(token => token.isTerm && !isGeneralSubject(token)) ||
		[mine, theirs].every(bringsInSomething)
	);
}

function isPossessive(entry: Note): boolean {
	return /^\W*(?:(?:the )?\w+['’]s|my|our) /i.test(headlineOf(entry)?.claim.text ?? '');
}

/** An indefinite article brings in something new, which the next line may speak of. */
function bringsInSomething(words: readonly Token[]): boolean {
	return hasKind(words.slice(0, thresholds.maxWordsBeforeNewThing), 'a');
}

/** The names in the nearest line with a subject, if the entry at a place has none. */
function nameAbove(entries: readonly Note[], place: number): Token[] {
	const lines = entries.slice(Math.max(0, place - thresholds.maxLinesOfRecord), place + 1);
	const opener = lines.findLast(line => !opensWithVerb(line));
	const [block] = opener?.blocks ?? [];
	return opener && block && opener !== entries[place] && !saysWhatOwnerLikes(opener) ? namesIn(opener, block) : [];
}

function wordsOf(entry: Note): readonly Token[] {
	return headlineOf(entry)?.tokens ?? [];
}

const opensWithVerb = testOfOpening(mayLackSubject);
const saysWhatOwnerLikes = testOfOpening(isAboutTaste);
