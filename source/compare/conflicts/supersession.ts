import type {Draft} from '../../kb/draft.ts';
import {anyOf} from '../../language/word-lists.ts';
import type {Link} from '../../note/links.ts';
import type {Note} from '../../note/note.ts';
import {isMarkedSuperseded, isRetiredAt} from '../../note/retired.ts';
import {contains} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import type {Dispute, Side} from '../pair.ts';
import {headlineOf, isAssertion, type Statement, statementsOf} from '../statements.ts';
import {reading} from '../thresholds.ts';

/** One note says, beside a link, that it replaces the other or is replaced by it. */
export type Replacement = {readonly stale: Note; readonly current: Note; readonly saidIn: Note; readonly link: Link};

/** What dream writes in a note that is replaced in part. It marks the supersession as dealt with. */
export const updateMarker = 'Updated in';

const replacedBy = new RegExp(String.raw`${anyOf('replacedBy')}\W{0,8}(?:the |note )?$`, 'i');
const replaces = new RegExp(String.raw`(?<!\w)${anyOf('replaces')}\W{0,8}(?:the |note )?$`, 'i');
const denial = new RegExp(String.raw`\b${anyOf('replacementDenials')}\b[\w ]*\W*$`, 'i');
const obsoleteStatus = new RegExp(String.raw`^${anyOf('obsoleteStatuses')}\b`);

/** What follows a link, or comes before the verb, where only some of a note is replaced. */
const partAfter = new RegExp(String.raw`^[*_]*(?:['’]s| \(?${anyOf('partialScopes')})(?!\p{L})`, 'iu');
const partBefore = new RegExp(String.raw`\b${anyOf('partialAdverbs')} \w+(?: by)?\W*$`, 'i');

/** Whether a note is marked as history, and so claims nothing about today. */
export function isSuperseded(note: Note): boolean {
	const {status = '', supersededBy} = note.fields;
	return obsoleteStatus.test(status) || supersededBy.length > 0 || isMarkedSuperseded(note);
}

export function findReplacements(draft: Draft): Replacement[] {
	return draft.notes.flatMap(note =>
		replacementLinks(note).flatMap(({link, isStale}) => {
			const other = draft.resolver.noteAt(link, note.path);
			if (other?.role !== 'note' || other === note) return [];
			return [{stale: isStale ? note : other, current: isStale ? other : note, saidIn: note, link}];
		}),
	);
}

/** Whether one of two notes already points to the other in place of a retired passage. */
export function hasUpdateLink(draft: Draft, a: Note, b: Note): boolean {
	const pointsAt = (from: Note, to: Note): boolean =>
		from.links.some(
			link =>
				(from.text.endsWith(`${updateMarker} `, link.from) || isRetiredAt(from, link.from)) &&
				draft.resolver.noteAt(link, from.path) === to,
		);
	return pointsAt(a, b) || pointsAt(b, a);
}

/** A declared replacement as a dispute between the two notes' main claims. */
export function declaredDispute({stale, current, saidIn, link}: Replacement): Dispute | undefined {
	const saying = statementsOf(saidIn).find(({claim}) => contains(claim, link));
	const mainClaimOf = (note: Note): Statement | undefined =>
		statementsOf(note).find(statement => isAssertion(statement) && statement !== saying) ?? headlineOf(note);
	const old = mainClaimOf(stale);
	const fresh = (saidIn === current && saying) || mainClaimOf(current);
	const isPartial =
		partAfter.test(saidIn.text.slice(link.to, link.to + reading.lengthAfterLink)) ||
		partBefore.test(textBefore(saidIn, link));
	return old && fresh && {kind: isPartial ? 'amended' : 'replaced', sides: [side(stale, old), side(current, fresh)]};
}

const replacementLinks = memoize((note: Note): readonly {link: Link; isStale: boolean}[] => {
	return note.links.flatMap(link => {
		const entry = note.frontmatter?.entries.find(range => contains(range, link));
		const before = entry ? entry.key : textBefore(note, link);
		const isStale = replacedBy.test(before);
		return (isStale || replaces.test(before)) && !denial.test(before) ? [{link, isStale}] : [];
	});
});

function textBefore({text}: Note, {from}: Link): string {
	return text.slice(Math.max(0, from - reading.lengthBeforeLink), from);
}

function side(note: Note, statement: Statement): Side {
	return {note, statement, words: []};
}
