import {type ReactNode, useState} from 'react';
import {type Answers, takeTicked} from '../../source/pass/answers.ts';
import {describeViolation} from '../../source/pass/loss/transition.ts';
import {decideOn, stateOf} from '../../source/pass/planner.ts';
import type {Choice, Proposal} from '../../source/pass/proposal.ts';
import {DreamError} from '../../source/support/errors.ts';
import {plural} from '../../source/support/text.ts';
import {previewLines} from '../preview/diff.ts';
import {sentencesOf} from '../text/error.ts';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {Menu} from '../widgets/Menu.tsx';
import {type Editable, editablesOf, overlaps, withEditedText} from './edited-choice.ts';
import type {ReviewSession} from './session.ts';
import type {Stop} from './stops.ts';

/** Gives the text as the owner saved it, or throws a `DreamError`. */
export type Editor = (name: string, text: string) => string;

/** What every screen of a stop is given. */
export type StopProps = {
	readonly session: ReviewSession;
	readonly stop: Stop;
	readonly answers: Answers;
	readonly editor: Editor;
};

type Subject = {readonly proposal: Proposal; readonly choice: Choice};

/** The `e` key: the editor, then what the loss check says of the edit. `screen` takes the stop's place meanwhile. */
export function useEditing({session, stop, answers, editor}: StopProps): {
	edit: (subject: Subject) => void;
	screen: ReactNode;
} {
	const [screen, setScreen] = useState<ReactNode>();
	const {draft} = stop.step;
	const close = (): void => setScreen(undefined);

	const openEditor = (subject: Subject, file: Editable, text = file.result.text): void => {
		close();
		try {
			const saved = editor(file.result.path, text);
			if (saved === file.result.text) session.notify('The text is as it was proposed.');
			else setScreen(verdictOn(subject, file, saved));
		} catch (error) {
			if (!(error instanceof DreamError)) throw error;
			session.notify(sentencesOf(error));
		}
	};

	const verdictOn = (subject: Subject, file: Editable, text: string): ReactNode => {
		const {proposal} = subject;
		const {choice, dropped, forbidden} = withEditedText(draft, subject.choice, file, text);
		const rivals = stop.proposals.filter(other => {
			const taken = other !== proposal && decideOn(other, draft, answers, takeTicked).choice;
			return taken && overlaps(choice, taken);
		});
		const obstacles = [
			...forbidden.map(describeViolation),
			...rivals.map(({summary}) => `Another accepted proposal changes the same lines: ${summary}`),
		];
		const keep = (): void => {
			session.answer([[proposal.id, {choice, madeFor: stateOf(proposal, draft)}]]);
			close();
		};
		const content = (width: number): Line[] => [
			...obstacles.flatMap(obstacle => wrap([span(obstacle, 'bad')], width)),
			dropped.length > 0
				? [span(`The loss check says that your edit drops ${plural(dropped.length, 'claim')}:`, 'caution')]
				: [span('The loss check says that your edit drops nothing.', 'good')],
			...dropped.flatMap(({note, text}) =>
				wrap([span(text), span(`  ${note}`, 'muted')], width, [span('  - ', 'bad')]),
			),
			[],
			...previewLines([{before: file.result, after: file.result.with({text})}], width),
		];
		const keeping = {label: dropped.length > 0 ? 'Keep my edit, and drop those claims' : 'Keep my edit', run: keep};
		const again = {label: 'Edit again', run: () => openEditor(subject, file, text)};
		return (
			<Menu
				key={text}
				title={obstacles.length > 0 ? 'Your edit cannot be kept' : 'Your edit'}
				content={content}
				options={obstacles.length > 0 ? [again] : [keeping, again]}
				leave={{label: 'Discard it', run: close}}
			/>
		);
	};

	const menuOf = (subject: Subject, files: readonly Editable[]): ReactNode => (
		<Menu
			title="Edit which file?"
			content={width => wrap([span('It opens as this answer would leave it.', 'muted')], width)}
			options={files.map(file => ({label: file.result.path, run: () => openEditor(subject, file)}))}
			leave={{label: 'Go back', run: close}}
		/>
	);

	const edit = (subject: Subject): void => {
		const files = editablesOf(draft, subject.choice);
		if (files.length > 1) setScreen(menuOf(subject, files));
		else if (files[0]) openEditor(subject, files[0]);
		else session.notify('That answer leaves no note to edit.');
	};
	return {edit, screen};
}
