import {forgottenFactsOf} from '../../compare/decided.ts';
import type {Draft} from '../../kb/draft.ts';
import {remove, rewrite} from '../../kb/edits.ts';
import {findEmptied, underHeadings} from '../../kb/entries/headings.ts';
import {removeRanges} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {accept, everythingIn, type Offer, removal} from '../../pass/proposal.ts';
import type {PassContext, Propose, Stage, StageResult} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {plural, shorten} from '../../support/text.ts';
import {settle} from '../inbox/settle-file.ts';
import {inboxEntriesOf, type Target} from './inbox.ts';

/** The only stage of `dream forget`. It offers to delete each match, best first. A pinned note or weak match starts unticked. */
export function forgetStage(targets: readonly Target[]): Stage {
	const propose: Propose = draft => ({
		offers: targets.flatMap(target => {
			const current = draft.byOrigin(target.note.origin);
			if (!current || whyNotForgettable(current)) return [];
			return current.role === 'inbox' ? inboxOfferOf(current, target) : offerOf(current, target.isStrong);
		}),
	});
	return {
		name: 'forget',
		purpose: 'delete the notes that match a query',
		meta: {section: 'prunes', rule: false, severity: 'info'},
		steps: [propose, dropEmptiedHeadings],
	};
}

/** A heading may tell as much as the entry that stood under it. */
function dropEmptiedHeadings(draft: Draft, {loaded}: PassContext): StageResult {
	const offers = draft.entryFiles.flatMap(({file}): Offer | [] => {
		const gone = (loaded.entryFileOf(file.path)?.entries() ?? []).filter(({path}) => !draft.at(path));
		const emptied = gone.length > 0 ? findEmptied(file, gone).filter(({from}) => !file.isLockedAt(from)) : [];
		if (emptied.length === 0) return [];
		const removes = emptied.map(({from, to}) => removal(file, file.text.slice(from, to)));
		return {
			trust: 'safe',
			notes: [file],
			meta: {section: 'other'},
			summary: `drop ${plural(emptied.length, 'empty heading')} of ${file.path}`,
			reason: 'All that stood there is forgotten.',
			choices: [accept('Drop', [rewrite(file, removeRanges(file.text, emptied))], {removes})],
		};
	});
	return {offers};
}

export function whyNotForgettable(note: Note): string | undefined {
	return note.unwritable ?? (note.locked.length > 0 ? 'it has a locked section' : undefined);
}

function inboxOfferOf(file: Note, {note, isStrong, items}: Target): Offer | [] {
	const offer = offerOf(note, isStrong);
	if (file.frontmatter) return {...offerOf(file, isStrong), summary: offer.summary};
	const emptied = items.flatMap(entry => inboxEntriesOf(file).get(entry) ?? []);
	// They were taken out in an earlier round.
	if (emptied.length === 0) return [];
	const choice = {...settle({file, emptied}, []), label: 'Delete', remembers: items.flatMap(forgottenFactsOf)};
	return {...offer, notes: [file], choices: [choice]};
}

function offerOf(note: Note, isStrong: boolean): Offer {
	const {pinned} = note.fields;
	return {
		trust: isStrong && !pinned ? 'likely' : 'optional',
		notes: [note],
		summary: underHeadings(note, shorten(maskSecrets(note.title), 120)),
		reason: `${isStrong ? 'It matches the query' : 'It matches the query only weakly'}${pinned ? ', and it is pinned' : ''}.`,
		choices: [
			accept('Delete', [remove(note)], {
				removes: everythingIn(note),
				remembers: forgottenFactsOf(note),
				overridesPin: true,
			}),
		],
	};
}
