import type {Draft} from '../../kb/draft.ts';
import {type Finding, quotedFinding} from '../../kb/finding.ts';
import {isInstruction} from '../../kb/instructions.ts';
import type {Trust} from '../../kb/layouts.ts';
import {isEditable} from '../../kb/protection.ts';
import {anyOf} from '../../language/word-lists.ts';
import {findEntry} from '../../note/frontmatter.ts';
import type {Note} from '../../note/note.ts';
import {contains, type Range, rangeAt} from '../../note/splice.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import {createSecretFinder} from '../../secrets/files.ts';
import {findHosts} from '../../secrets/hosts.ts';
import {type Match, textOf} from '../../secrets/match.ts';
import {assignMarks} from '../../secrets/redaction-marks.ts';
import type {Secret} from '../../secrets/secrets.ts';
import {groupBy} from '../../support/collections.ts';
import {cached} from '../../support/result-cache.ts';
import {offerRedaction, quoteLine, type Redaction} from './redaction.ts';

export const scope: Stage = {
	name: 'scope',
	purpose: 'redact secrets and internal hosts',
	meta: {section: 'other', rule: 'secret', severity: 'error'},
	steps: [proposeRedactions],
};

function proposeRedactions(draft: Draft, {loaded}: PassContext): StageResult {
	const files = [...draft.texts, ...draft.inbox, ...draft.documents, ...draft.instructions];
	// An earlier stage may have removed the note that labels a secret, and left a copy.
	const findSecrets = createSecretFinder(new Set([...files, ...loaded.files.values()]));
	const results = files.flatMap(note => [
		...reviewSecretsAndHosts(draft, note, findSecrets(note)),
		...reviewConfidential(note),
	]);

	const redactions = results.filter(result => 'matches' in result);
	// An unattended run then numbers its marks without gaps.
	const safeFirst = redactions.toSorted((a, b) => Number(b.trust === 'safe') - Number(a.trust === 'safe'));
	const marks = assignMarks(
		safeFirst.flatMap(({note, matches}) => matches.map(match => textOf(note.text, match))),
		redactions.length === 0 ? [] : files.map(({text}) => text),
	);
	return {
		offers: redactions.map(redaction => offerRedaction(redaction, marks)),
		findings: results.filter(result => 'rule' in result),
	};
}

const confidential = new RegExp(anyOf('confidentialityNotices'), 'm');

const hostsOf = cached('hosts', (note: Note) => (isKept(note) ? findHosts(note.text) : []));

const noticePositionOf = cached('notices', (note: Note) => (isKept(note) ? note.text.search(confidential) : -1));

function reviewConfidential(note: Note): Finding[] {
	const position = noticePositionOf(note);
	return position < 0 ? [] : [report(note, position, 'confidential', 'warning', 'It is marked confidential.')];
}

function reviewSecretsAndHosts(draft: Draft, note: Note, secrets: readonly Secret[]): (Redaction | Finding)[] {
	const hosts = hostsOf(note).filter(({from, to}) => !rangeAt(secrets, from) && !rangeAt(secrets, to - 1));
	return [
		...(secrets.length > 0 ? reviewSecrets(draft, note, secrets) : []),
		...(hosts.length > 0 ? reviewHosts(draft, note, hosts) : []),
	];
}

function reviewSecrets(draft: Draft, note: Note, secrets: readonly Secret[]): (Redaction | Finding)[] {
	const trustOf = (secret: Secret): Trust | undefined => {
		if (!mayRedact(note, secret) || isInstruction(draft, note)) return undefined;
		return secret.isCertain && note.role !== 'document' && isEditable(note, draft) ? 'safe' : 'likely';
	};
	const reason = 'An agent sends its memory to a model with every prompt. If the secret is real, rotate it too.';
	return [...groupBy(secrets, trustOf)].flatMap<Redaction | Finding>(([trust, matches]) =>
		trust
			? {note, matches, trust, topic: `secret ${trust}`, reason}
			: matches.map(({from, kind}) =>
					report(note, from, 'secret', 'error', `It holds a secret (${kind}) in text that dream may not change.`),
				),
	);
}

function reviewHosts(draft: Draft, note: Note, hosts: readonly Match[]): (Redaction | Finding)[] {
	// A source's address stays, or the note could never be refreshed from it.
	const sources = findEntry(note.frontmatter, 'sources');
	const trustOf = (host: Match): Trust | undefined =>
		isEditable(note, draft) && mayRedact(note, host) && !(sources && contains(sources, host))
			? draft.kb.layout.trust.redactHost
			: undefined;
	return [...groupBy(hosts, trustOf)].flatMap<Redaction | Finding>(([trust, matches]) =>
		trust
			? {note, matches, trust, topic: 'host', reason: 'This layout keeps internal hosts out of notes.'}
			: matches.map(({from, kind}) =>
					report(note, from, 'internal-host', 'info', `It holds what an outsider should not see: ${kind}.`),
				),
	);
}

/** Only what dream keeps as memory is held to the layout's rules. A secret matters in any file. */
function isKept({role}: Note): boolean {
	return role === 'note' || role === 'index';
}

function mayRedact(note: Note, {from, to}: Range): boolean {
	return !note.unwritable && !note.isLockedAt(from) && !note.isLockedAt(to - 1);
}

function report(note: Note, position: number, rule: string, severity: Finding['severity'], message: string): Finding {
	return quotedFinding(rule, severity, [quoteLine(note, note.lineAt(position))], message);
}
