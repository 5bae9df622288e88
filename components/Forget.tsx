import {type ReactNode, useCallback, useState} from 'react';
import type {Note} from '../source/note/note.ts';
import {type Binding, followsClosely} from './keys/binding.ts';
import {previewLines} from './preview/diff.ts';
import {show} from './terminal/show.tsx';
import {type Line, span} from './text/line.ts';
import {wrap} from './text/wrap.ts';
import {Browser} from './widgets/Browser.tsx';
import {Frame} from './widgets/Frame.tsx';
import type {Row} from './widgets/Rows.tsx';
import {useScroll} from './widgets/use-scroll.ts';

export type Match = {
	/** As line mode asks it, with its default. */
	readonly question: string;
	readonly byDefault: boolean;
	readonly reason: string;
	readonly whatElseGoes?: string;
	readonly note: Note | undefined;
};

/** A yes or no for each match, or none at all if the user cancelled. */
export function askToForget(matches: readonly Match[], isPurge: boolean): Promise<readonly boolean[]> {
	return show(({finish}) => <Forget matches={matches} isPurge={isPurge} onDone={finish} />);
}

type Props = {
	readonly matches: readonly Match[];
	readonly isPurge: boolean;
	readonly onDone: (verdicts: readonly boolean[]) => void;
};

/** Asks about each match in turn, with the note in view. Nothing is deleted before the last answer. */
function Forget({matches, isPurge, onDone}: Props): ReactNode {
	const [verdicts, setVerdicts] = useState<readonly boolean[]>([]);
	const current = matches[verdicts.length];
	const scroll = useScroll(current);
	const preview = useCallback(
		(width: number): Line[] =>
			current?.note
				? [
						...wrap([span(current.reason)], width),
						...(current.whatElseGoes ? wrap([span(current.whatElseGoes, 'bad')], width) : []),
						[],
						...previewLines([{before: current.note}], width),
					]
				: [],
		[current],
	);

	const answer = (...more: boolean[]): void => {
		const all = [...verdicts, ...more];
		if (all.length < matches.length) setVerdicts(all);
		else onDone(all);
	};
	const bindings: Binding[] = [
		{
			keys: ['y', 'Y'],
			label: 'y',
			hint: isPurge ? 'erase' : 'forget',
			help: 'delete this note',
			run: () => answer(true),
		},
		{keys: ['n', 'N'], label: 'n', hint: 'keep', help: 'keep this note', run: () => answer(false)},
		{
			keys: ['enter'],
			label: 'enter',
			hint: 'default',
			help: 'give the answer that is in capitals',
			// Someone who types "y" and Enter, as at any other prompt, has not yet seen the next note.
			run: press => followsClosely(press, ['y', 'Y', 'n', 'N']) || answer(current?.byDefault ?? false),
		},
		{
			keys: ['d'],
			label: 'd',
			hint: 'done',
			help: 'keep this note and the rest, and delete those already chosen',
			run: () => answer(...matches.slice(verdicts.length).map(() => false)),
		},
		{
			keys: ['esc', 'z'],
			label: 'esc',
			hint: 'back',
			help: 'take back the last answer, or cancel if there is none',
			run: () => (verdicts.length > 0 ? setVerdicts(verdicts.slice(0, -1)) : onDone([])),
		},
		{keys: ['q'], label: 'q', hint: 'quit', help: 'cancel, and delete nothing', run: () => onDone([])},
		...scroll.previewBindings,
	];
	const rowOf = (match: Match): Row => {
		const verdict = verdicts[matches.indexOf(match)];
		const mark = verdict === undefined ? span('[ ]', 'muted') : verdict ? span('[y]', 'bad') : span('[n]', 'good');
		return {mark: [mark], title: match.note?.path ?? '', detail: match.reason};
	};
	const warning = isPurge
		? span('  erased from history too, and for good', 'bad')
		: span('  dream undo brings a note back', 'muted');
	return (
		<Frame
			title={[span('Forget', 'strong'), warning]}
			tally={[span(`${verdicts.length + 1} of ${matches.length}`, 'muted')]}
			prompt={[span(current?.question ?? '', 'strong')]}
			bindings={bindings}
		>
			{body => (
				<Browser
					{...body}
					list={{items: matches, cursor: verdicts.length}}
					rowOf={rowOf}
					preview={preview}
					scroll={scroll}
				/>
			)}
		</Frame>
	);
}
