import {descriptionOf} from '../../compare/statements.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {type Evidence, type Finding, fileFinding, quote, quotedFinding} from '../../kb/finding.ts';
import {mayRewrite} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {YamlFields} from '../../note/set-fields.ts';
import {replaceRange} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {accept, changeFields, type Offer, removal, updatedField} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import type {Day} from '../../support/days.ts';
import {oneLine, shorten} from '../../support/text.ts';
import {checkSources, isDueForRefresh, type SourceCheck} from '../../web/check-sources.ts';
import {provesOnline} from '../../web/fetched.ts';
import type {Verdict} from '../../web/verdicts.ts';
import {correctedClaim, withNewValues} from './corrected.ts';

type Correction = {readonly verdict: Verdict; readonly text: string};

export const refresh: Stage = {
	name: 'refresh',
	purpose: 'check old notes against their sources',
	meta: {section: 'refreshed', rule: 'outdated', severity: 'warning', quotesEvidence: true},
	steps: [withJudge(() => import('./judged.ts'), checkOldNotes)],
};

async function checkOldNotes(draft: Draft, {today, fetch}: PassContext): Promise<StageResult> {
	if (!fetch) return {offers: []};
	const due = draft.notes.filter(note => isDueForRefresh(note, today));
	const checked = await Promise.all(due.map(async note => ({note, check: await checkSources(note, fetch)})));
	const isOnline = checked.some(({check}) => check.fetched.some(provesOnline));

	const offers: Offer[] = [];
	const findings: Finding[] = [];
	for (const {note, check} of checked) {
		const isWritable = mayRewrite(note, draft, today);
		const corrections = isWritable ? check.changed.flatMap(verdict => correctionOf(note, verdict)) : [];
		const isSupported = check.supported.length > 0 && check.changed.length + check.unconfirmed.length === 0;
		// An old date is what brings a note back here, so it stays while anything is left to put right.
		const isSettled = corrections.length === check.changed.length && !check.fetched.some(({kind}) => kind === 'gone');
		const date = isSettled ? todaysDate(note, draft, today) : {};
		if (corrections.length > 0) offers.push(correct(note, corrections, date));
		else if (isWritable && isSupported && isSettled) offers.push(confirm(note, check, date));

		const left = check.changed.filter(verdict => !corrections.some(made => made.verdict === verdict));
		findings.push(...left.map(verdict => changedFinding(note, verdict)), ...uncheckedFindings(note, check, isOnline));
	}
	return {offers, findings};
}

function correctionOf(note: Note, verdict: Verdict): Correction[] {
	const text = note.isLockedAt(verdict.statement.claim.from) ? undefined : correctedClaim(verdict);
	return text === undefined ? [] : [{verdict, text}];
}

/** A note with no date would go by its mtime, and a run that changes no byte moves no mtime. */
function todaysDate(note: Note, {kb}: Draft, today: Day): YamlFields {
	const field = updatedField(note, today, kb.layout);
	return Object.keys(field).length > 0 ? field : {updated: today};
}

function confirm(note: Note, {supported}: SourceCheck, date: YamlFields): Offer {
	const {splices, removes} = changeFields(note, date);
	return {
		trust: 'safe',
		notes: [note],
		topic: 'supported',
		summary: 'its source still says the same',
		reason: supported.slice(0, 1).map(whatItSays).join(''),
		evidence: supported.map(verdict => claimOf(note, verdict)),
		choices: [accept('Date it today', [rewrite(note, splices)], {removes})],
	};
}

function correct(note: Note, corrections: readonly Correction[], date: YamlFields): Offer {
	const verdicts = corrections.map(({verdict}) => verdict);
	const inBody = corrections.filter(({verdict}) => verdict.statement !== descriptionOf(note));
	// The index is made from descriptions, so an old value must not live on there.
	const old = note.fields.description ?? '';
	const description =
		inBody.length < corrections.length
			? (corrections[0]?.text ?? old)
			: verdicts.reduce((text, verdict) => withNewValues(text, verdict) ?? text, old);
	const fields = changeFields(note, {...date, ...(description !== old && {description: yamlString(description)})});
	const splices = inBody.map(({verdict, text}) => replaceRange(verdict.statement.claim, text));
	return {
		trust: 'likely',
		notes: [note],
		topic: 'changed',
		summary: shorten(maskSecrets(corrections.map(({text}) => text).join(' ')), 100),
		reason: verdicts.map(whatItSays).join(' '),
		evidence: verdicts.map(verdict => claimOf(note, verdict)),
		choices: [
			accept('Correct it', [rewrite(note, [...fields.splices, ...splices])], {
				removes: [...fields.removes, ...verdicts.map(({statement}) => removal(note, statement.claim.text))],
				sources: verdicts.map(({passage}) => passage.claim.text),
			}),
		],
	};
}

function changedFinding(note: Note, verdict: Verdict): Finding {
	return quotedFinding('source-changed', 'warning', [claimOf(note, verdict)], whatItSays(verdict));
}

/** With no sign that the machine is online, a source that cannot be reached is not news. */
function uncheckedFindings(note: Note, {fetched, unconfirmed}: SourceCheck, isOnline: boolean): Finding[] {
	const failures = fetched.flatMap(source => {
		if (source.kind === 'page' || (source.kind === 'unreachable' && !isOnline)) return [];
		const message = maskSecrets(`Its source ${source.url} ${source.why}.`);
		return source.kind === 'gone'
			? fileFinding('source-gone', 'warning', note.origin, message)
			: fileFinding('source-unchecked', 'info', note.origin, message);
	});
	if (unconfirmed.length === 0 || fetched.some(({kind}) => kind !== 'page')) return failures;
	const evidence = unconfirmed.map(({claim}) => quote(note, claim));
	const message = `Its sources neither confirm nor correct "${shorten(evidence[0]?.text ?? '', 100)}"`;
	return [quotedFinding('source-unchecked', 'info', evidence, message)];
}

function claimOf(note: Note, {statement}: Verdict): Evidence {
	return quote(note, statement.claim);
}

function whatItSays({kind, url, passage}: Verdict): string {
	const words = shorten(maskSecrets(oneLine(passage.claim.text)), 300);
	return `${maskSecrets(url)} ${kind === 'changed' ? 'now' : 'still'} says: "${words}"`;
}
