import {skip} from '../../source/pass/answers.ts';
import {type Choice, choicesOf, type Proposal} from '../../source/pass/proposal.ts';
import type {Binding} from '../keys/binding.ts';
import type {List} from '../widgets/use-list.ts';
import type {ReviewSession} from './session.ts';

type Context = {
	readonly session: ReviewSession;
	readonly list: List<Proposal>;
	readonly takenFor: (proposal: Proposal) => Choice | undefined;
	readonly edit: (proposal: Proposal) => void;
};

/** The keys that answer a list of proposals. An answer is recorded only where it changes something. */
export function tickBindings({session, list, takenFor, edit}: Context): Binding[] {
	const {current, items} = list;
	if (!current) return [];
	const tick = (proposals: readonly Proposal[], isTicked: boolean): void => {
		const changing = proposals.filter(proposal => Boolean(takenFor(proposal)) !== isTicked);
		if (changing.length > 0)
			session.answer(changing.map(proposal => [proposal.id, isTicked ? session.acceptanceOf(proposal) : skip]));
	};
	const toggle = ({kind}: Choice): void =>
		session.answer([[current.id, takenFor(current)?.kind === kind ? skip : kind]]);

	const [, other] = choicesOf(current);
	const editing = {
		keys: ['e'],
		label: 'e',
		hint: 'edit',
		help: 'edit the proposed note in $EDITOR',
		run: () => edit(current),
	};
	const otherWays: Binding[] =
		other?.kind === 'pin'
			? [
					{
						keys: ['p'],
						label: 'p',
						hint: 'pin',
						help: 'pin the note instead, so that it is never pruned',
						run: () => toggle(other),
					},
				]
			: [
					editing,
					...(other
						? [
								{
									keys: ['o'],
									label: 'o',
									hint: other.label.toLowerCase(),
									help: other.label.toLowerCase(),
									run: () => toggle(other),
								},
							]
						: []),
				];
	return [
		{keys: [' '], label: 'space', hint: 'tick', help: 'tick or untick', run: () => tick([current], !takenFor(current))},
		{
			keys: ['a'],
			label: 'a',
			hint: 'all',
			help: 'tick all that are shown, or untick them all',
			run: () => tick(items, !items.every(takenFor)),
		},
		{
			keys: ['y', 'n'],
			label: 'y n',
			help: 'tick, or untick, and move down',
			run({key}) {
				tick([current], key === 'y');
				list.move(1);
			},
		},
		...otherWays,
	];
}
