import {type ReactNode, useCallback} from 'react';
import {decode} from '../source/note/encoding.ts';
import {Note} from '../source/note/note.ts';
import type {FileChange} from '../source/pass/plan.ts';
import type {Snapshot} from '../source/store/disk.ts';
import type {Write} from '../source/store/run-record.ts';
import {markerOf, previewLines} from './preview/diff.ts';
import {show} from './terminal/show.tsx';
import {type Line, span} from './text/line.ts';
import {wrap} from './text/wrap.ts';
import {Browser} from './widgets/Browser.tsx';
import {Frame} from './widgets/Frame.tsx';
import type {Row} from './widgets/Rows.tsx';
import {useConfirm} from './widgets/use-confirm.ts';
import {useList} from './widgets/use-list.ts';
import {useScroll} from './widgets/use-scroll.ts';

/** What undoing does to one file. A file that is left has a write with neither side. */
type Step = {readonly verb: string; readonly write: Write; readonly remark: string};

type Undoing = {readonly heading: string; readonly question: string; readonly steps: readonly Step[]};

export function askToUndo(undoing: Undoing): Promise<boolean> {
	return show(({finish}) => <Undo {...undoing} onAnswer={finish} />);
}

/** The files of a run, each with the change that undoing makes to it. */
function Undo({
	heading,
	question,
	steps,
	onAnswer,
}: Undoing & {readonly onAnswer: (isYes: boolean) => void}): ReactNode {
	const list = useList(steps, pathOf);
	const {current} = list;
	const scroll = useScroll(current);
	const preview = useCallback((width: number) => (current ? stepLines(current, width) : []), [current]);
	const confirm = useConfirm({text: question, verb: 'undo', onYes: () => onAnswer(true), onNo: () => onAnswer(false)});
	const cancel = {keys: ['esc'], label: 'esc', help: 'cancel', run: () => onAnswer(false)};
	return (
		<Frame
			title={[span('Undo', 'strong'), span(`  ${heading}`, 'muted')]}
			tally={list.position}
			prompt={list.prompt ?? confirm.prompt}
			bindings={list.bindingsWith([...confirm.bindings, cancel, ...scroll.previewBindings])}
		>
			{body => <Browser {...body} list={list} rowOf={rowOf} preview={preview} scroll={scroll} />}
		</Frame>
	);
}

function rowOf({verb, write, remark}: Step): Row {
	const {sign, tone} = isLeft(write) ? ({sign: '!', tone: 'caution'} as const) : markerOf(write);
	return {mark: [span(sign, tone)], title: write.path, detail: verb + remark};
}

function stepLines({write}: Step, width: number): Line[] {
	if (!isLeft(write)) return previewLines([changeOf(write)], width);
	return wrap(
		[span('Later edits are in the way, so it stays as it is. You will be told where its original is.')],
		width,
	);
}

function changeOf({path, before, after}: Write): FileChange {
	const noteOf = (snapshot: Snapshot | undefined): Note | undefined =>
		snapshot && new Note({path, origin: path, role: 'note', mtime: snapshot.mtime, ...decode(snapshot.bytes)});
	return {before: noteOf(before), after: noteOf(after)};
}

function isLeft({before, after}: Write): boolean {
	return !before && !after;
}

function pathOf({write}: Step): string {
	return write.path;
}
