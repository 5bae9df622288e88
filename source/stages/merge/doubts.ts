import {relativeDatesOf} from '../../checks/relative-dates.ts';
import {compareSubjects} from '../../compare/duplicates/descriptions.ts';
import {differInOneWord} from '../../compare/duplicates/one-word.ts';
import {mayJoin} from '../../compare/entries.ts';
import type {Pair} from '../../compare/pair.ts';
import {isAssertion, type Statement, statementsOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Trust} from '../../kb/layouts.ts';
import {hasKind} from '../../language/tokens.ts';
import {wordingOf} from '../../note/coverage.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {remember} from '../../support/result-cache.ts';
import {doubtAboutCopy, doubtAboutRemoval} from './entry-surroundings.ts';
import {mayQualify} from './entry-wordings.ts';
import {compareWordings} from './merge-entries.ts';
import {findRivalKey} from './merge-fields.ts';

/** The most that a merge can be trusted, and why, to follow "but". */
export type Doubt = {readonly trust: Trust; readonly reason: string};

/** The gravest sign, apart from their claims, that two notes which read alike are not one. */
export const doubtAbout = memoize(({notes}: Pair): Doubt | undefined =>
	remember('doubts', notes, '', () => findDoubt(...notes)),
);

function findDoubt(a: Note, b: Note): Doubt | undefined {
	if (a.entry)
		return mayJoin(a, b)
			? undefined
			: {trust: 'optional', reason: 'they cannot be joined, so the shorter one would go'};
	const subjects = compareSubjects(a, b);
	const [mine, theirs] = [folderOf(a.path), folderOf(b.path)];
	if (subjects === 'named') return {trust: 'optional', reason: 'their titles or descriptions name different subjects'};
	if (!mine.startsWith(theirs) && !theirs.startsWith(mine))
		return {trust: 'optional', reason: 'each is in a folder of its own, which may say what it is about'};
	if (eitherLimitsItself(a, b))
		return {trust: 'optional', reason: 'one has a sentence that may limit all that they share'};
	// Such words count from their note's date, and the merged note is dated today.
	const [relative] = [a, b].flatMap(relativeDatesOf);
	const redated = relative && `"${relative.phrase}" would then count from another day`;
	if (redated && a.lastChanged !== b.lastChanged) return {trust: 'optional', reason: redated};

	const key = findRivalKey(a, b);
	const reason = [
		a.fields.type !== b.fields.type && `their types differ (${a.fields.type}, ${b.fields.type})`,
		a.fields.unreadable.length + b.fields.unreadable.length > 0 && 'one has a field that cannot be read',
		mine !== theirs && 'they are in different folders',
		subjects && 'their titles or descriptions may name different subjects',
		key && `they differ in "${key}"`,
		redated,
	].find(each => typeof each === 'string');
	if (reason) return {trust: 'likely', reason};
	return differInOneWord(a, b) ? {trust: 'likely', reason: 'two of their sentences differ in one word'} : undefined;
}

/** Whether either note puts a sentence such as "Draft, do not follow" before the other's text, or adds "This holds only…". */
function eitherLimitsItself(a: Note, b: Note): boolean {
	const [mine = [], theirs = []] = [a, b].map(note =>
		statementsOf(note)
			.filter(isAssertion)
			.map(statement => ({statement, wording: wordingOf(statement.claim.text)})),
	);
	return addsLimit(mine, theirs) || addsLimit(theirs, mine);
}

type Sentence = {readonly statement: Statement; readonly wording: string};

function addsLimit(own: readonly Sentence[], others: readonly Sentence[]): boolean {
	const start = own.findIndex(({wording}) => wording === others[0]?.wording);
	if (start === -1) return false;
	const limits = (statement: Statement, place: number): boolean =>
		place < start
			? !statement.claim.block.isStep && mayQualify(statement)
			: statement.tokens[0]?.kind === 'it' && hasKind(statement.tokens, 'only');
	const shared = new Set(others.map(({wording}) => wording));
	return own.some(({statement, wording}, place) => limits(statement, place) && !shared.has(wording));
}

/** Why a join of two entries that rules alone have found starts unticked. */
export function doubtAboutJoin(draft: Draft, {notes: [a, b]}: Pair): Doubt | undefined {
	const entryFile = a.entry && draft.entryFileOf(a.path);
	if (!entryFile) return undefined;
	if (compareWordings(a, b) !== 'same')
		return {trust: 'optional', reason: 'each has words of its own, and only one wording would stay'};
	const doubt = doubtAboutCopy(entryFile, a, b) ?? doubtAboutRemoval(entryFile, a) ?? doubtAboutRemoval(entryFile, b);
	return doubt && {...doubt, trust: 'optional'};
}
