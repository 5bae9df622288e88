import {distance} from 'fastest-levenshtein';
import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {retarget, unlink} from '../../kb/write-links.ts';
import {hasAnchor} from '../../note/anchors.ts';
import type {Link} from '../../note/links.ts';
import {foldName, stemOf, withoutTypePrefix} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {accept, type Offer, type Removal, removal} from '../../pass/proposal.ts';
import type {StageResult} from '../../pass/stage.ts';
import {addTo, unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {memoize} from '../../support/memoize.ts';

const brokenLink = {rule: 'broken-link', severity: 'warning'} as const;

/** Repairs misspelt links, and unlinks or reports those that stay broken. Dead index entries are the index stage's. */
export function mendLinks(draft: Draft, note: Note, today: Day): Required<StageResult> {
	const broken = note.links.filter(link => draft.resolver.resolve(link, note.path) === 'broken');
	if (broken.length === 0) return {offers: [], findings: []};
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
			? rest.filter(link => mayChange(link) && link.from >= note.bodyFrom && unlink(link).length > 0)
			: [],
	);

	const offers: Offer[] = [];
	if (repairs.length > 0) {
		offers.push({
			trust: trust.repairLink,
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

/** The one note whose name is a slip of the keys away. Names that differ in a digit are different notes. */
export function intendedTarget(draft: Draft, link: Link): Note | undefined {
	const typed = foldName(stemOf(link.target));
	const slips = typed.length >= 10 ? 2 : typed.length >= 5 ? 1 : 0;
	const digits = typed.replace(/\D/g, '');
	const near: Note[] = [];
	for (let length = typed.length - slips; length <= typed.length + slips; length++) {
		for (const {name, note} of namesByShape(draft).get(`${length} ${digits}`) ?? []) {
			if (distance(name, typed) <= slips || (slips > 0 && isTransposition(name, typed))) near.push(note);
		}
	}
	const [target, ...rivals] = unique(near);
	// In `[[Issue #12 notes]]` the `#` may belong to the name, so only a note with that heading will do.
	return target && rivals.length === 0 && (!link.part || hasAnchor(target, link.part)) ? target : undefined;
}

const namesByShape = memoize((draft: Draft) => {
	const names = new Map<string, {name: string; note: Note}[]>();
	for (const note of draft.notes) {
		const own = [note.stem, withoutTypePrefix(note.stem, note.fields.type), note.fields.name ?? note.stem];
		for (const name of unique(own.map(foldName)))
			addTo(names, `${name.length} ${name.replace(/\D/g, '')}`, {name, note});
	}
	return names;
});

function isTransposition(a: string, b: string): boolean {
	const at = a.length === b.length ? [...a].findIndex((character, index) => character !== b[index]) : -1;
	return at !== -1 && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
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
