import {forgottenFactsOf} from '../../compare/decided.ts';
import {remove} from '../../kb/edits.ts';
import type {Note} from '../../note/note.ts';
import {accept, everythingIn, type Offer} from '../../pass/proposal.ts';
import type {Propose, Stage} from '../../pass/stage.ts';
import type {Hit} from '../../recall/search.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {shorten} from '../../support/text.ts';

/** The only stage of `dream forget`. It offers to delete each match, best first. A pinned note or weak match starts unticked. */
export function forgetStage(hits: readonly Hit[]): Stage {
	const propose: Propose = draft => ({
		offers: hits.flatMap(({note, isStrong}) => {
			const current = draft.byOrigin(note.origin);
			return current && !whyNotForgettable(current) ? offerOf(current, isStrong) : [];
		}),
	});
	return {
		name: 'forget',
		purpose: 'delete the notes that match a query',
		meta: {section: 'prunes', rule: false, severity: 'info'},
		steps: [propose],
	};
}

export function whyNotForgettable(note: Note): string | undefined {
	return note.unwritable ?? (note.locked.length > 0 ? 'it has a locked section' : undefined);
}

function offerOf(note: Note, isStrong: boolean): Offer {
	const {pinned} = note.fields;
	return {
		trust: isStrong && !pinned ? 'likely' : 'optional',
		notes: [note],
		summary: shorten(maskSecrets(note.title), 120),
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
