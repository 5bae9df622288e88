import {compareClaims, contradicts} from '../compare/claims/compare-claims.ts';
import {coversTokens} from '../compare/claims/cover.ts';
import {statusClaimsOf} from '../compare/conflicts/finished-work.ts';
import {statusOf} from '../compare/conflicts/status.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {countCommon} from '../compare/neighbours/profile.ts';
import {
	descriptionOf,
	isAssertion,
	keysOf,
	languageOf,
	type Statement,
	sortedIds,
	statementsOf,
} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {type IndexEntry, indexEntries} from '../kb/index-entries.ts';
import {tokenize} from '../language/tokenize.ts';
import {hasKind, isLiteral, type Token} from '../language/tokens.ts';
import {anyOf} from '../language/word-lists.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {countShared} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {memoize, memoizeWeakly} from '../support/memoize.ts';
import {rememberIfEmpty} from '../support/result-cache.ts';
import {shorten} from '../support/text.ts';

const statusLabel = new RegExp(String.raw`^\W*${anyOf('statusLabels')}\b`, 'i');

/** A hook sums a note up, so it is held against how the note opens and ends. */
const maxStatements = 40;

/** An index entry, its note, and the note's sentence that contradicts it. */
type StaleEntry = {readonly entry: IndexEntry; readonly note: Note; readonly rival: Statement};

/** Index lines whose status or value contradicts their note. The agent reads them at every start, and may never open the note. */
export function checkIndexLines(draft: Draft): Finding[] {
	return draft.indexes.flatMap(index =>
		staleEntries(draft, index).map(({entry, note, rival}) => {
			const said = quote(note, rival.claim);
			const message = `The index says "${shorten(maskSecrets(entry.hook), 100)}", but ${said.note}:${said.line} says "${shorten(said.text, 140)}".`;
			return quotedFinding('index-contradicts-note', 'error', [quote(index, entry), said], message);
		}),
	);
}

export function staleEntries(draft: Draft, index: Note): StaleEntry[] {
	return indexEntries(index).flatMap(entry => {
		const note = draft.resolver.noteAt(entry.link, index.path);
		const rival = note && findRivalOf(entry, note);
		return rival ? [{entry, note, rival}] : [];
	});
}

/** The sentence of a note that contradicts its index entry. */
export function findRivalOf(entry: IndexEntry, note: Note): Statement | undefined {
	const isOwnHook = entry.hook !== '' && entry.hook !== note.fields.description;
	return note.role === 'note' && isOwnHook && !isSuperseded(note) ? rivalOf(entry)(note) : undefined;
}

const rivalOf = memoize((entry: IndexEntry) =>
	memoizeWeakly((note: Note): Statement | undefined =>
		rememberIfEmpty('stale-hooks', [note], digest(entry.link.words, entry.hook), () => {
			const hook = tokenize(entry.hook, languageOf(note));
			return rivalStatus(entry, hook, note) ?? rivalValue(hook, note);
		}),
	),
);

function rivalStatus({hook, link}: IndexEntry, tokens: readonly Token[], note: Note): Statement | undefined {
	const claimed = statusOf(`${link.words}: ${hook}`)?.status;
	if (!claimed) return undefined;
	const subject = keysOf([...tokenize(link.words, languageOf(note)), ...tokens]);
	const first = statementsOf(note).find(isAssertion);
	// Further down, a note gives the status of many smaller things. Only an appended update speaks for the whole.
	const speaksForNote = ({claim}: Statement): boolean =>
		claim === descriptionOf(note)?.claim || claim === first?.claim || statusLabel.test(claim.text);
	const statuses = statusClaimsOf(note).filter(
		({statement, keys}) =>
			speaksForNote(statement) && (keys.size <= 3 || countShared(keys, subject) >= Math.min(2, subject.size)),
	);
	const last = statuses.at(-1);
	const isContradicted =
		last && last.status !== claimed && (claimed === 'open' || statuses.every(({status}) => status === 'open'));
	return isContradicted ? (statuses.find(({status}) => status !== claimed) ?? last).statement : undefined;
}

function rivalValue(hook: readonly Token[], note: Note): Statement | undefined {
	const terms = sortedIds(hook);
	const statements = [
		descriptionOf(note) ?? [],
		...statementsOf(note).filter(isAssertion).slice(0, maxStatements),
	].flat();
	const near = statements.filter(
		statement =>
			countCommon(terms, statement.termIds) >=
			Math.max(terms.length > 3 ? 2 : 1, (terms.length + statement.termIds.length) / 5),
	);
	if (near.some(({tokens}) => coversTokens(tokens, hook))) return undefined;
	return near.find(statement => {
		const match = compareClaims(hook, statement.tokens);
		if (!match?.contrast || !contradicts(match) || match.closeness < 0.5) return false;
		if (['negation', 'swap'].includes(match.contrast.kind)) {
			// A hook is terse, so a "not" in one clause of it often sums up what the note says in other words.
			const sameWords = (2 * match.shared) / (terms.length + statement.termIds.length);
			return sameWords >= 0.75 && !hasKind(hook.slice(0, -1), 'comma');
		}
		// Two plain words in one place are as often synonyms.
		if (match.contrast.kind === 'value' && match.closeness < 0.66 && !match.contrast.a.some(isLiteral)) return false;
		// A value that the note gives somewhere else is a second fact of the note, not a stale one.
		return match.contrast.a.some(
			({isTerm, id}) =>
				isTerm && [...statements, ...statementsOf(note)].every(statement => !statement.termIds.includes(id)),
		);
	});
}
