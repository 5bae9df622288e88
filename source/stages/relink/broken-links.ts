import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {lowestTrust} from '../../kb/layouts.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {retarget, unlink} from '../../kb/write-links.ts';
import type {Link} from '../../note/links.ts';
import type {Note} from '../../note/note.ts';
import {isMarkedSuperseded, isRetiredAt} from '../../note/retired.ts';
import {rangeAt} from '../../note/splice.ts';
import {accept, type Offer, type Removal, removal} from '../../pass/proposal.ts';
import type {StageResult} from '../../pass/stage.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {intendedTarget, isPlainTypo} from './misspellings.ts';

const brokenLink = {rule: 'broken-link', severity: 'warning'} as const;

/** Repairs misspelt links, and unlinks or reports those that stay broken. Dead index entries are the index stage's. */
export function mendLinks(draft: Draft, note: Note, today: Day): Required<StageResult> {
	const broken = note.links.filter(
		link => draft.resolver.resolve(link, note.path) === 'broken' && !isRetiredAt(note, link.from),
	);
	if (broken.length === 0 || isMarkedSuperseded(note)) return {offers: [], findings: []};
	const {trust, acceptsDanglingLinks} = draft.kb.layout;
	const entries = new Set(note.role === 'index' ? indexEntries(note).map(({link}) => link) : []);
	const mayChange = (link: Link): boolean => mayRewrite(note, draft, today) && !note.isLockedAt(link.from);

	const repairs = broken.flatMap(link => {
		const target = mayChange(link) ? intendedTarget(draft, link) : undefined;
		return target && target !== note ? [{link, target}] : [];
	});
	const repaired = new Set(repairs.map(({link}) => link));
	const rest = broken.filter(link => !repaired.has(link) && !entries.has(link));
	const unlinked = new Set(
		trust.tidyLinks
			? rest.filter(link => mayChange(link) && link.from >= note.bodyFrom && losesNothingUnlinked(note, link))
			: [],
	);

	const offers: Offer[] = [];
	if (repairs.length > 0) {
		offers.push({
			trust: lowestTrust(
				trust.repairLink,
				repairs.every(({link, target}) => isPlainTypo(link, target)) ? 'safe' : 'likely',
			),
			notes: [note],
			topic: 'misspelt',
			meta: brokenLink,
			summary: repairs.map(({link, target}) => `${link.target} → ${target.stem}`).join(', '),
			reason: 'The link reaches no note, and exactly one note has nearly that name.',
			evidence: repairs.map(({link}) => quote(note, link)),
			choices: [
				accept(
					'Repair',
					[
						tidy(
							note,
							repairs.map(({link, target}) => retarget(draft, note, link, target)),
						),
					],
					{removes: rewordedBy(note, repaired)},
				),
			],
		});
	}
	if (trust.tidyLinks && unlinked.size > 0) {
		offers.push({
			trust: trust.tidyLinks,
			notes: [note],
			topic: 'broken',
			meta: brokenLink,
			summary: `unlink ${[...unlinked].map(({target}) => target).join(', ')}`,
			reason: 'The link reaches no note. Its words stay.',
			evidence: [...unlinked].map(link => quote(note, link)),
			choices: [accept('Unlink', [tidy(note, [...unlinked].flatMap(unlink))], {removes: rewordedBy(note, unlinked)})],
		});
	}
	const report = (link: Link): Finding =>
		quotedFinding(
			'broken-link',
			acceptsDanglingLinks ? 'info' : 'warning',
			[quote(note, link)],
			`The link to "${link.target}" reaches no note.`,
		);
	return {offers, findings: rest.filter(link => !unlinked.has(link)).map(report)};
}

function rewordedBy(note: Note, links: ReadonlySet<Link>): Removal[] {
	return [...links].flatMap(({from, to}) =>
		unique(
			[from, to - 1].map(
				position => rangeAt(note.claims, position) ?? rangeAt(note.frontmatter?.entries ?? [], position),
			),
		).flatMap(range => (range ? removal(note, note.text.slice(range.from, range.to)) : [])),
	);
}

/** `df[[col]]` is code, and a path with a folder may be the only record of where something is. */
function losesNothingUnlinked({text}: Note, link: Link): boolean {
	const isGlued = /[\w)\]]/.test(text.charAt(link.from - 1));
	const holdsPath = link.form !== 'wiki' && /[^./]\//.test(link.target) && !link.words.includes(link.target);
	return unlink(link).length > 0 && !isGlued && !holdsPath;
}
