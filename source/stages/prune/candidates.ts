import {descriptionOf, headlineOf, languageOf, statementsWithDescription} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {isEveryday} from '../../language/everyday.ts';
import {isLiteral} from '../../language/tokens.ts';
import {anyOf, entriesOf, exactPattern, wordPattern} from '../../language/word-lists.ts';
import {isCoveredBy} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import type {Range} from '../../note/splice.ts';
import {type Day, daysBetween} from '../../support/days.ts';
import {cachedIfEmpty} from '../../support/result-cache.ts';
import {plural} from '../../support/text.ts';
import {mayGiveStandingOrder} from './standing-orders.ts';

/** One reason to prune a note. */
export type Ground = {
	readonly trust: Trust;
	readonly reason: string;
	readonly quoted?: Range;
	readonly successor?: Note;
	readonly isAgeAlone?: boolean;
};

const defaultRetention = new Map([
	['feedback', 180],
	['tech', 365],
	['unknown', 90],
]);

export function ageOf(note: Note, today: Day): number {
	return Math.max(0, daysBetween(note.lastChanged, today));
}

export function expired(note: Note, {kb}: Draft, today: Day): Ground | undefined {
	const {type, sources} = note.fields;
	const own = kb.settings.retention;
	const isOwn = own?.has(type) ?? false;
	const days = isOwn ? own?.get(type) : defaultRetention.get(type);
	const trust = isOwn ? kb.layout.trust.pruneByOwnRetention : kb.layout.trust.pruneByDefaultRetention;
	if (days === undefined || days === null || !trust || ageOf(note, today) <= days) return undefined;
	const reason = `It is ${plural(ageOf(note, today), 'day')} old, and ${type} notes are kept for ${days}.`;
	// A source that still supported the note would have had it refreshed by now.
	if (sources.length > 0)
		return {trust: 'optional', reason: `${reason} Its sources did not confirm it.`, isAgeAlone: true};
	return !isOwn && mayGiveStandingOrder(note)
		? {
				trust: lowestTrust(trust, 'likely'),
				reason: `${reason} It may give a standing order, which age does not end.`,
				isAgeAlone: true,
			}
		: {trust, reason, isAgeAlone: true};
}

export function vague(note: Note): Ground | undefined {
	const {confidence, sources} = note.fields;
	if (confidence >= 0.3 || sources.length > 0 || note.blocks.some(({kind}) => kind === 'code')) return undefined;
	// The everyday words are English ones, and the same letters may name something in another language.
	if (languageOf(note) !== 'en' || /(?![a-z])\p{L}/iu.test(`${note.fields.description ?? ''}${note.body}`))
		return undefined;
	const tokens = statementsWithDescription(note).flatMap(statement =>
		statement.tokens.map(token => (statement.claim.block.kind === 'heading' ? (token.asOpening ?? token) : token)),
	);
	if (tokens.some(token => isLiteral(token) || (token.isTerm && !isEveryday(token)))) return undefined;
	return {
		trust: 'safe',
		reason: `Its confidence is ${confidence}, and it names nothing specific.`,
		quoted: headlineOf(note)?.claim,
	};
}

const obsoleteStatuses = entriesOf('obsoleteStatuses');

export function markedObsolete(note: Note, {kb}: Draft, successor: Note | undefined): Ground | undefined {
	const {status = '', supersededBy} = note.fields;
	if (!successor && !obsoleteStatuses.includes(status)) return undefined;
	const quoted = note.frontmatter?.entries.find(({key}) =>
		successor ? key.startsWith('superseded') : key === 'status',
	);
	if (!successor) {
		// It names a successor that is not there, so it may be the only record left.
		const trust = supersededBy.length > 0 ? 'optional' : kb.layout.trust.pruneObsolete;
		return {trust, reason: `Its status is ${status}.`, quoted};
	}
	const isCovered = isCoveredBy(note, successor);
	const trust = isCovered ? kb.layout.trust.pruneCoveredBySuccessor : kb.layout.trust.pruneObsolete;
	return {
		trust,
		reason: `It is superseded by ${successor.origin}${isCovered ? ', which says all that it says' : ''}.`,
		quoted,
		successor,
	};
}

const saysObsolete = new RegExp(String.raw`^[\W_]{0,8}(?:status\W+)?${anyOf('obsoleteNotices')}`, 'i');

export const saysItIsObsolete = cachedIfEmpty('obsolete', (note: Note): Ground | undefined => {
	const opening = [descriptionOf(note)?.claim, ...note.claims.slice(0, 4), note.claims.at(-1)];
	const quoted = opening.find(
		claim => claim && claim.block.kind !== 'code' && saysObsolete.test(claim.text.slice(0, 200)),
	);
	return quoted && {trust: 'optional', reason: 'It says that it is obsolete.', quoted};
});

const planTitle = wordPattern('planTitles');
const finishedStatus = exactPattern('finishedStatuses', '');
const finishedStatusLine = new RegExp(String.raw`^\W*status\W+${anyOf('finishedStatuses')}\b`, 'im');

export function finishedPlan(note: Note): Ground | undefined {
	const caption = `${note.stem.replaceAll('_', ' ')} ${note.fields.type} ${note.fields.description}`;
	if (!planTitle.test(caption)) return undefined;
	const isMarkedDone =
		finishedStatus.test(note.fields.status ?? '') || finishedStatusLine.test(note.body.slice(0, 600));
	const isAllTicked = /^\s*[-*+] \[x\]/im.test(note.body);
	if ((!isMarkedDone && !isAllTicked) || /^\s*[-*+] \[ \]/m.test(note.body)) return undefined;
	return {trust: 'optional', reason: 'It is a plan, and all of it is done.', quoted: headlineOf(note)?.claim};
}
