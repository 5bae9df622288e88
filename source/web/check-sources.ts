import {descriptionOf, isAssertion, type Statement, statementsOf, termsOf} from '../compare/statements.ts';
import {isLiteral} from '../language/tokens.ts';
import {isRuleLabel, labelOf} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {groupBy, unique} from '../support/collections.ts';
import {type Day, daysBetween} from '../support/days.ts';
import type {Failure, Fetched, Fetcher, Page} from './fetched.ts';
import {type Verdict, verdictsOf} from './verdicts.ts';

/** What a note's sources say about it today. */
export type SourceCheck = {
	readonly supported: readonly Verdict[];
	readonly changed: readonly Verdict[];
	/** The claims that a source would have to confirm, and that none does. */
	readonly unconfirmed: readonly Statement[];
	/** One for each source: the text that was compared last, or why there is none. */
	readonly fetched: readonly Fetched[];
};

const freshDays = 30;

export function isDueForRefresh(note: Note, today: Day): boolean {
	return urlsOf(note).length > 0 && daysBetween(note.lastChanged, today) >= freshDays;
}

export async function checkSources(note: Note, fetch: Fetcher): Promise<SourceCheck> {
	const claims = claimsOf(note);
	const readings = await Promise.all(urlsOf(note).map(url => readSource(url, claims, fetch)));
	const byClaim = groupBy(
		readings.flatMap(({verdicts}) => verdicts),
		({statement}) => statement,
	);
	// Where two sources disagree, neither is taken.
	const verdicts = [...byClaim.values()].flatMap(own =>
		new Set(own.map(outcomeOf)).size === 1 ? own.slice(0, 1) : [],
	);
	return {
		supported: verdicts.filter(isSupported),
		changed: verdicts.filter(({kind}) => kind === 'changed'),
		unconfirmed: findUnverifiedClaims(claims, verdicts),
		fetched: readings.map(({fetched}) => fetched),
	};
}

/**
 * The site's `llms.txt` comes first, and can spare fetching the page by confirming the note. It cannot change a claim,
 * since it may speak of another version or product than the page that the note cites.
 */
async function readSource(
	url: string,
	claims: readonly Statement[],
	fetch: Fetcher,
): Promise<{fetched: Fetched; verdicts: Verdict[]}> {
	if (holdsSecret(url)) return {fetched: refusalOf(url), verdicts: []};
	const summary = await fetch(new URL('/llms.txt', url).href);
	if (summary.kind === 'unreachable') return {fetched: {...summary, url}, verdicts: []};
	const early = summary.kind === 'page' ? verdictsOf(claims, summary) : [];
	const isConfirmed = early.length > 0 && early.every(isSupported) && findUnverifiedClaims(claims, early).length === 0;
	if (isConfirmed) return {fetched: summary, verdicts: early};

	const markdown = summary.kind === 'page' && markdownOf(url, summary);
	const preferred = markdown ? await fetch(markdown) : undefined;
	const page = preferred?.kind === 'page' ? preferred : await fetch(url);
	const late = page.kind === 'page' ? verdictsOf(claims, page) : [];
	const isOpen = ({statement}: Verdict): boolean => !late.some(verdict => verdict.statement === statement);
	return {fetched: page, verdicts: [...late, ...early.filter(isSupported).filter(isOpen)]};
}

/** The markdown twin of a page, if `llms.txt` lists one. */
function markdownOf(url: string, {text}: Page): string | undefined {
	const {origin, pathname, search} = new URL(url);
	const twins = pathname.endsWith('/')
		? [`${pathname}index.html.md`, `${pathname}index.md`, `${pathname.slice(0, -1)}.md`]
		: [`${pathname}.md`];
	const twin = twins.find(name => text.includes(`(${origin}${name})`) || text.includes(`(${name})`));
	return search === '' && twin !== undefined ? origin + twin : undefined;
}

function isSupported({kind}: Verdict): boolean {
	return kind === 'supported';
}

function urlsOf({fields}: Note): string[] {
	const typed = fields.sources.flatMap(source => /https?:\/\/(?:[^\s<>()"#]|\([^\s()]*\))+/i.exec(source)?.[0] ?? []);
	return unique(typed.filter(url => URL.canParse(url)).map(url => new URL(url).href));
}

/** A rule's **Why** and **How to apply** are its owner's words, which no source is expected to hold. */
function claimsOf(note: Note): Statement[] {
	const isOwners = ({claim: {block}}: Statement): boolean =>
		isRuleLabel(labelOf(note.text.slice(block.content.from, block.content.to)));
	const isAbout = ({tokens}: Statement): boolean =>
		termsOf(tokens).filter(({text}) => !/^https?:/.test(text)).length > 1;
	const claims = statementsOf(note).filter(claim => isAssertion(claim) && isAbout(claim) && !isOwners(claim));
	return claims.length > 0 ? claims : [descriptionOf(note) ?? []].flat();
}

/** The first claim and each one with an exact value need a verdict. The rest may be commentary. */
function findUnverifiedClaims(claims: readonly Statement[], verdicts: readonly Verdict[]): Statement[] {
	const settled = new Set(verdicts.map(({statement}) => statement));
	return claims.filter((claim, index) => !settled.has(claim) && (index === 0 || claim.tokens.some(isLiteral)));
}

function outcomeOf({kind, now}: Verdict): string {
	return [kind, ...now.map(({key}) => key)].join(' ');
}

function holdsSecret(url: string): boolean {
	return new URL(url).password !== '' || maskSecrets(url) !== url;
}

function refusalOf(url: string): Failure {
	const {origin, pathname} = new URL(url);
	return {kind: 'refused', url: origin + pathname, why: 'has a secret in its address, so it was not fetched'};
}
