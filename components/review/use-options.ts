import {useMemo, useState} from 'react';
import type {Choice, ChoiceKind, Proposal} from '../../source/pass/proposal.ts';
import {type Selection, useSelection} from '../widgets/Select.tsx';
import {type Option, optionsOf, sideOf} from './options.ts';

type Options = {
	readonly options: readonly Option[];
	readonly selection: Selection;
	/** Switches the highlighted answer between the note and the passage. False if it has only one way. */
	readonly switchWay: () => boolean;
};

/** The answers to one question, starting on the one already given. */
export function useOptions(question: Proposal | undefined, taken: Choice | undefined): Options {
	const subject = taken ?? question;
	const initial = (): {subject: unknown; sides: ReadonlySet<ChoiceKind>} => ({
		subject,
		sides: new Set(taken && taken.kind !== sideOf(taken.kind) ? [sideOf(taken.kind)] : []),
	});
	const [switched, setSwitched] = useState(initial);
	if (switched.subject !== subject) setSwitched(initial);

	const options = useMemo(
		() => (question ? optionsOf(question, switched.sides, taken) : []),
		[question, switched, taken],
	);
	const given = options.findIndex(({choice}) => choice && taken && sideOf(choice.kind) === sideOf(taken.kind));
	const selection = useSelection(Math.max(1, options.length), Math.max(0, given), subject);

	const switchWay = (): boolean => {
		const {choice, canSwitch = false} = options[selection.index] ?? {};
		if (!choice || !canSwitch) return false;
		const sides = new Set(switched.sides);
		if (!sides.delete(sideOf(choice.kind))) sides.add(sideOf(choice.kind));
		setSwitched({subject, sides});
		return true;
	};
	return {options, selection, switchWay};
}
