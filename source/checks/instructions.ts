// Notes against the instruction files that the agent loads with them.

import {covers} from '../compare/claims/cover.ts';
import {type Matching, matchClaims} from '../compare/claims/match-claims.ts';
import {haveSeparateScopes, isCertain} from '../compare/conflicts/certainty.ts';
import {findContradictions} from '../compare/conflicts/contradictions.ts';
import {haveDifferentSubjects} from '../compare/conflicts/subjects.ts';
import {isAssertion, statementsOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {instructionFilesOf, instructionsOf, isAlwaysLoaded, nameInProject} from '../kb/instructions.ts';
import type {Note} from '../note/note.ts';
import {uniqueBy} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {rememberIfEmpty} from '../support/result-cache.ts';
import {plural, shorten} from '../support/text.ts';

type Compared = {readonly note: Note; readonly file: Note; readonly name: string; readonly matching: Matching};

/** A shorter sentence is the same by chance, or means something else under another heading. */
const minTermsOfRepeat = 3;

export function checkInstructions(draft: Draft): Finding[] {
	const files = instructionFilesOf(draft).filter(file => isAlwaysLoaded(file) && !file.hasConflictMarkers);
	const found = files.flatMap(file => {
		const name = nameInProject(draft.kb, file);
		const version = digest(file.path, file.text);
		return draft.notes.flatMap(note =>
			rememberIfEmpty('instructions', [note], version, () => {
				const compared = {note, file, name, matching: matchClaims(note, file)};
				return compared.matching.some(() => true) ? [...findRepeats(compared), ...findConflicts(compared)] : [];
			}),
		);
	});
	return [...instructionsOf(draft.kb).findings, ...found];
}

/** A warning only where the note has nothing of its own. */
function findRepeats({note, file, name, matching}: Compared): Finding[] {
	const repeats = uniqueBy(
		matching.between(
			(a, b) => isAssertion(a) && isAssertion(b) && a.termIds.length >= minTermsOfRepeat && covers(b, a),
		),
		({a}) => a,
	);
	const [first] = repeats;
	if (!first) return [];
	const evidence = repeats.flatMap(({a, b}) => [quote(note, a.claim), quote(file, b.claim)]);
	const isWhole = repeats.length === statementsOf(note).filter(isAssertion).length;
	const more = repeats.length > 1 ? `, and ${plural(repeats.length - 1, 'more sentence')}` : '';
	const message = `It repeats ${name}:${file.lineAt(first.b.claim.from)}, which the agent loads anyway: "${shorten(quote(note, first.a.claim).text, 120)}"${more}.`;
	return [quotedFinding('repeats-instructions', isWhole ? 'warning' : 'info', evidence, message)];
}

function findConflicts({note, file, name, matching}: Compared): Finding[] {
	// With no similarity, only sentences that line up word by word are taken.
	return findContradictions(note, file, matching, 0)
		.filter(match => !haveSeparateScopes(note, file) && !haveDifferentSubjects(note, file, match))
		.filter(match => isCertain(note, file, match))
		.map(({a, b}) => {
			const [own, rule] = [quote(note, a.claim), quote(file, b.claim)];
			const message = `"${shorten(own.text, 120)}" against ${name}:${rule.line} "${shorten(rule.text, 120)}". The agent is told both, and the instruction file is often the stale one.`;
			return quotedFinding('conflict', 'error', [own, rule], message);
		});
}
