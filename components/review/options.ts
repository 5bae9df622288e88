import type {Draft} from '../../source/kb/draft.ts';
import type {Edit} from '../../source/kb/edits.ts';
import {type Choice, type ChoiceKind, type Contender, choicesOf, type Proposal} from '../../source/pass/proposal.ts';
import {capitalize, oneLine} from '../../source/support/text.ts';
import {type Line, span, truncate, widthOf} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';

/** One way to answer a question. With no choice, it is skipped. */
export type Option = {
	readonly name: string;
	readonly choice?: Choice;
	/** Whether the loser could lose its passage instead of the whole note, or the reverse. */
	readonly canSwitch: boolean;
};

const nameWidth = 15;

const names: Partial<Record<ChoiceKind, string>> = {
	a: 'A is right',
	b: 'B is right',
	both: 'Both are true',
	dismiss: 'Both are fine',
	merge: 'Merge',
};

/** Skip comes first. `switched` holds the sides that show their other way to win, and `taken` may be the owner's edit. */
export function optionsOf(proposal: Proposal, switched: ReadonlySet<ChoiceKind>, taken: Choice | undefined): Option[] {
	const choices = choicesOf(proposal);
	const options = choices
		.filter(({kind}) => kind === sideOf(kind))
		.map((usual): Option => {
			const other = choices.find(({kind}) => kind === `${usual.kind}-alt`);
			const choice = other && switched.has(usual.kind) ? other : usual;
			return {
				name: nameOf(usual),
				choice: taken?.kind === choice.kind ? taken : choice,
				canSwitch: other !== undefined,
			};
		});
	return [{name: 'Skip', canSwitch: false}, ...options];
}

/** `a` for both `a` and `a-alt`. */
export function sideOf(kind: ChoiceKind): ChoiceKind {
	if (kind === 'a-alt') return 'a';
	return kind === 'b-alt' ? 'b' : kind;
}

export function nameOf({kind}: Choice): string {
	return names[sideOf(kind)] ?? capitalize(kind);
}

/** Deleting a whole note is the one answer that can take away much, so it says so even when the label is cut. */
export function optionLine({name, choice}: Option, width: number, contenders: readonly Contender[] = []): Line {
	const label = span(choice?.label ?? 'change nothing, and ask again next time', 'muted');
	const deletion = choice?.edits.find(isDeletion);
	const isEntry = contenders.some(({note}) => note.entry && note.path === deletion?.path);
	const warning = deletion ? [span(`  whole ${isEntry ? 'entry' : 'note'}`, 'bad')] : [];
	return [...truncate([span(name.padEnd(nameWidth)), label], width - widthOf(warning)), ...warning];
}

/** The claims that each answer takes away. */
export function removalLines(draft: Draft, options: readonly Option[], width: number): Line[] {
	return options.flatMap(({name, choice}) => {
		const claims = (choice?.removes ?? []).flatMap(({note, text}) => {
			const file = draft.byOrigin(note);
			return text === file?.text ? file.claims : (file?.claims.find(claim => claim.text === text) ?? []);
		});
		return claims.flatMap(({text}, index) =>
			wrap([span(oneLine(text), 'bad')], width, [
				span(` ${index === 0 ? name : ''}`.padEnd(nameWidth + 1), 'muted'),
				span('- ', 'bad'),
			]),
		);
	});
}

function isDeletion(edit: Edit): boolean {
	return edit.kind === 'delete' && !edit.isMerged;
}
