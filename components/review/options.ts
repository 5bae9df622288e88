import type {Choice, Proposal} from '../../source/pass/proposal.ts';
import {capitalize} from '../../source/support/text.ts';
import {type Line, span} from '../text/line.ts';

/** One way to answer a question. With no choice, it is skipped. */
export type Option = {
	readonly name: string;
	readonly choice?: Choice;
	/** Whether the loser could lose its passage instead of the whole note, or the reverse. */
	readonly canSwitch: boolean;
};

const names: Readonly<Record<string, string>> = {
	a: 'A is right',
	b: 'B is right',
	both: 'Both are true',
	dismiss: 'Both are fine',
	merge: 'Merge',
};

/** Skip comes first. `switched` holds the sides that show their other way to win, and `taken` may be the owner's edit. */
export function optionsOf({choices}: Proposal, switched: ReadonlySet<string>, taken: Choice | undefined): Option[] {
	const options = choices
		.filter(({key}) => key === sideOf(key))
		.map((usual): Option => {
			const other = choices.find(({key}) => key === `${usual.key}-alt`);
			const choice = other && switched.has(usual.key) ? other : usual;
			return {name: nameOf(usual), choice: taken?.key === choice.key ? taken : choice, canSwitch: other !== undefined};
		});
	return [{name: 'Skip', canSwitch: false}, ...options];
}

/** `a` for both `a` and `a-alt`. */
export function sideOf(key: string): string {
	return key.replace(/-alt$/, '');
}

export function nameOf({key}: Choice): string {
	return names[sideOf(key)] ?? capitalize(key);
}

export function optionLine({name, choice}: Option): Line {
	return [span(name.padEnd(15)), span(choice?.label ?? 'change nothing, and ask again next time', 'muted')];
}
