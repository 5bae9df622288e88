import {descriptionOf} from '../../compare/statements.ts';
import {choiceFor} from '../../correction/check.ts';
import {replacementOf} from '../../correction/passages.ts';
import type {Draft} from '../../kb/draft.ts';
import {rewrite} from '../../kb/edits.ts';
import {type Evidence, type Finding, fileFinding, quote, quotedFinding} from '../../kb/finding.ts';
import {mayRewrite} from '../../kb/protection.ts';
import type {Note} from '../../note/note.ts';
import type {YamlFields} from '../../note/set-fields.ts';
import {accept, changeFields, type Offer, updatedField} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import type {Day} from '../../support/days.ts';
import {oneLine, shorten} from '../../support/text.ts';
import {checkSources, isDueForRefresh, type SourceCheck} from '../../web/check-sources.ts';
import {provesOnline} from '../../web/fetched.ts';
import type {Verdict} from '../../web/verdicts.ts';
import {correctedClaim, withNewValues} from './corrected.ts';

type Rewording = {readonly verdict: Verdict; readonly text: string};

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
		const corrected = corrections.length > 0 ? correct(draft, note, corrections, date, today) : [];
		offers.push(...corrected);
		if (isWritable && isSupported && isSettled) offers.push(confirm(note, check, date));

		const left = check.changed.filter(
			verdict => corrected.length === 0 || !corrections.some(made => made.verdict === verdict),
		);
		findings.push(...left.map(verdict => changedFinding(note, verdict)), ...uncheckedFindings(note, check, isOnline));
	}
	return {offers, findings};
}

function correctionOf(note: Note, verdict: Verdict): Rewording[] {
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

function correct(draft: Draft, note: Note, rewordings: readonly Rewording[], date: YamlFields, today: Day): Offer[] {
	const verdicts = rewordings.map(({verdict}) => verdict);
	const description = descriptionOf(note);
	// The index is made from descriptions, so an old value must not live on there.
	const summary = verdicts.reduce(
		(text, verdict) => withNewValues(text, verdict) ?? text,
		description?.claim.text ?? '',
	);
	const needsSummary =
		description && summary !== description.claim.text && !verdicts.some(({statement}) => statement === description);
	const edits = [
		...rewordings.map(({verdict, text}) => replacementOf(note, verdict.statement.claim, text)),
		...(needsSummary ? [replacementOf(note, description.claim, summary)] : []),
	];
	const choice = choiceFor(
		draft,
		{evidence: [], edits, sources: verdicts.map(({passage}) => passage.claim.text)},
		today,
	);
	if (!choice) return [];
	const {splices, removes} = changeFields(note, date);
	return [
		{
			trust: 'likely',
			notes: [note],
			topic: 'changed',
			summary: shorten(maskSecrets(rewordings.map(({text}) => text).join(' ')), 100),
			reason: verdicts.map(whatItSays).join(' '),
			evidence: verdicts.map(verdict => claimOf(note, verdict)),
			choices: [
				{...choice, edits: [...choice.edits, rewrite(note, splices)], removes: [...choice.removes, ...removes]},
			],
		},
	];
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
