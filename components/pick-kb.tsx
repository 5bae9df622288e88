import {type ReactNode, useState} from 'react';
import {show} from './terminal/show.tsx';
import {span} from './text/line.ts';
import {homeRelative} from './text/paths.ts';
import {Frame} from './widgets/Frame.tsx';
import {Lines} from './widgets/Lines.tsx';
import {type Row, Rows} from './widgets/Rows.tsx';
import {fieldBindings, fieldLine} from './widgets/text-field.ts';
import {useList} from './widgets/use-list.ts';

type Candidate = {readonly path: string; readonly label: string};

const another: Candidate = {path: 'Another folder…', label: 'type its path'};

/** Asks which KB. A typed path comes back as it was typed, and nothing means that the user cancelled. */
export function pickKb(candidates: readonly Candidate[]): Promise<string | undefined> {
	return show(({finish}) => <KbPicker candidates={candidates} onPick={finish} />);
}

type Props = {readonly candidates: readonly Candidate[]; readonly onPick: (path: string | undefined) => void};

function KbPicker({candidates, onPick}: Props): ReactNode {
	const [all] = useState([...candidates, another]);
	const list = useList(all, searchTextOf);
	const [typed, setTyped] = useState(candidates.length === 0 ? '' : undefined);
	const cancel = {hint: 'cancel', help: 'cancel', run: () => onPick(undefined)};

	const typing = fieldBindings({
		change: update => setTyped(text => update(text ?? '')),
		submit: {hint: 'open', help: 'open that folder', run: () => typed?.trim() && onPick(typed.trim())},
		cancel:
			candidates.length === 0 ? cancel : {hint: 'back', help: 'go back to the list', run: () => setTyped(undefined)},
	});
	const open = (): void => (list.current === another ? setTyped('') : list.current && onPick(list.current.path));
	const choosing = list.bindingsWith([
		{keys: ['enter'], label: 'enter', hint: 'open', help: 'open that folder', run: open},
		{keys: ['t'], label: 't', hint: 'type a path', help: 'type the path of any folder', run: () => setTyped('')},
		{keys: ['esc', 'q'], label: 'esc', ...cancel},
	]);
	const noneFound = [[span(' No agent memory was found here. Type the path of a folder of notes.')]];
	return (
		<Frame
			title={[span('Which memory?', 'strong')]}
			prompt={typed === undefined ? list.prompt : fieldLine('Path:', typed)}
			bindings={typed === undefined ? choosing : typing}
		>
			{body =>
				candidates.length > 0 ? (
					<Rows {...body} list={list} rowOf={rowOf} linesEach={2} />
				) : (
					<Lines {...body} lines={noneFound} />
				)
			}
		</Frame>
	);
}

function rowOf({path, label}: Candidate): Row {
	return {mark: [], title: homeRelative(path), detail: label};
}

function searchTextOf({path, label}: Candidate): string {
	return `${path} ${label}`;
}
