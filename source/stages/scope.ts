import type {Draft} from '../kb/draft.ts';
import {tidy} from '../kb/edits.ts';
import {type Evidence, type Finding, quote, quotedFinding} from '../kb/finding.ts';
import type {Trust} from '../kb/layouts.ts';
import {isEditable} from '../kb/protection.ts';
import {findEntry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {contains, lineStart, nextLineStart, type Range, rangeAt, replaceRange} from '../note/splice.ts';
import {accept, type Offer, removal} from '../pass/proposal.ts';
import type {Stage, StageResult} from '../pass/stage.ts';
import {findHosts} from '../secrets/hosts.ts';
import type {TokenMatch} from '../secrets/secretlint.ts';
import {bareRedactionMark, findSecrets, redactionMark} from '../secrets/secrets.ts';
import {groupBy, unique} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';

export const scope: Stage = {
	name: 'scope',
	purpose: 'redact secrets and internal hosts',
	propose(draft) {
		const results = [...draft.notes, ...draft.indexes, ...draft.bystanders].flatMap(note =>
			hasLeaks(note) ? review(draft, note) : [],
		);
		return {offers: results.flatMap(({offers}) => offers), findings: results.flatMap(({findings}) => findings)};
	},
};

const confidential =
	/\b(?:CONFIDENTIAL|INTERNAL (?:USE )?ONLY)\b|^\W{0,4}(?:[Ss]trictly )?[Cc]onfidential\W{0,3}(?:[:—\])-]|$)|\b[Dd]o not (?:share|distribute) (?:outside|externally|this)|\bunder NDA\b|\b[Tt]his (?:note |information )?is confidential/m;

const leaksOf = memoize(({text}: Note) => {
	const secrets = findSecrets(text);
	return {
		secrets,
		hosts: findHosts(text).filter(({from}) => !rangeAt(secrets, from)),
		marked: confidential.exec(text)?.index,
	};
});

function hasLeaks(note: Note): boolean {
	const {secrets, hosts, marked} = leaksOf(note);
	return secrets.length + hosts.length > 0 || marked !== undefined;
}

function review(draft: Draft, note: Note): Required<StageResult> {
	const {secrets, hosts, marked} = leaksOf(note);
	const mayRedact = ({from, to}: Range): boolean =>
		note.role !== 'bystander' && !note.unwritable && !note.isLockedAt(from) && !note.isLockedAt(to - 1);
	const needsPerson = !isEditable(note, draft);
	const secretsByTrust = groupBy(
		secrets.filter(mayRedact),
		({isCertain}): Trust => (isCertain && !needsPerson ? 'safe' : 'likely'),
	);

	// A source's address stays, or the note could never be refreshed from it.
	const sources = findEntry(note.frontmatter, 'sources');
	const hostTrust = needsPerson ? undefined : draft.kb.layout.trust.redactHost;
	const redactedHosts = new Set(
		hostTrust ? hosts.filter(host => mayRedact(host) && !(sources && contains(sources, host))) : [],
	);

	const report = (rule: string, severity: Finding['severity'], leak: TokenMatch, message: string): Finding =>
		quotedFinding(rule, severity, [quoteLine(note, leak)], message);
	return {
		offers: [
			...[...secretsByTrust].map(([trust, found]) =>
				offerOf(note, found, {
					trust,
					topic: `secret ${trust}`,
					reason: 'An agent sends its memory to a model with every prompt. If the secret is real, rotate it too.',
				}),
			),
			...(hostTrust && redactedHosts.size > 0
				? [
						offerOf(note, [...redactedHosts], {
							trust: hostTrust,
							topic: 'host',
							reason: 'This layout keeps internal hosts out of notes.',
						}),
					]
				: []),
		],
		findings: [
			...secrets
				.filter(secret => !mayRedact(secret))
				.map(secret =>
					report('secret', 'error', secret, `It holds a secret (${secret.kind}) in text that dream may not change.`),
				),
			...hosts
				.filter(host => !redactedHosts.has(host) && note.role !== 'bystander')
				.map(host => report('internal-host', 'info', host, `It holds what an outsider should not see: ${host.kind}.`)),
			...(marked === undefined || note.role === 'bystander'
				? []
				: [report('confidential', 'warning', {from: marked, to: marked + 1, kind: ''}, 'It is marked confidential.')]),
		],
	};
}

function offerOf(note: Note, leaks: readonly TokenMatch[], details: Pick<Offer, 'trust' | 'topic' | 'reason'>): Offer {
	const splices = leaks.map(leak => replaceRange(leak, leak.from < note.bodyFrom ? bareRedactionMark : redactionMark));
	const isTouched = ({from, to}: Range): boolean => leaks.some(leak => leak.from < to && from < leak.to);
	const reworded = [...(note.frontmatter?.entries ?? []), ...note.claims]
		.filter(isTouched)
		.map(({from, to}) => removal(note, note.text.slice(from, to)));
	return {
		...details,
		notes: [note],
		summary: `redact ${unique(leaks.map(({kind}) => kind)).join(', ')} in ${note.origin}`,
		evidence: leaks.flatMap(leak => quoteLines(note, leak)),
		choices: [accept('Redact', [tidy(note, splices)], {removes: reworded, overridesPin: true})],
	};
}

/** Whole lines, since a secret is only recognised, and so only masked, in its context. */
function quoteLine(note: Note, {from, to}: Range): Evidence {
	return quote(note, {from: lineStart(note.text, from), to: nextLineStart(note.text, to - 1)});
}

/** A private key runs over many lines, and each of them changes. */
function quoteLines(note: Note, leak: Range): Evidence[] {
	const first = quoteLine(note, leak);
	const more = Array.from({length: note.lineAt(leak.to - 1) - first.line}, (_, index) => ({
		...first,
		line: first.line + index + 1,
		text: redactionMark,
	}));
	return [first, ...more];
}
