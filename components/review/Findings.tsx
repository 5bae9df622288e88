import {type ReactNode, useCallback} from 'react';
import type {Finding} from '../../source/kb/finding.ts';
import {shorten} from '../../source/support/text.ts';
import type {Binding} from '../keys/binding.ts';
import {span} from '../text/line.ts';
import {Browser} from '../widgets/Browser.tsx';
import {Frame} from '../widgets/Frame.tsx';
import type {Row} from '../widgets/Rows.tsx';
import {useList} from '../widgets/use-list.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {findingLines, findingName} from './finding-lines.ts';
import type {ReviewSession} from './session.ts';

/** A finding, and the same with its message and quotes fitted to a screen. */
export type Listed = {readonly finding: Finding; readonly shown: Finding};

type Props = {
	readonly session: ReviewSession;
	readonly findings: readonly Listed[];
	readonly isDismissed: (listed: Listed) => boolean;
	readonly onClose: () => void;
};

/** The preview names a finding's notes in full, so in its row they leave room for the message. */
const shareOfNames = 0.25;

/** All that is wrong with the KB, the most harmful first. Each can be opened in its note, corrected or dismissed. */
export function Findings({session, findings, isDismissed, onClose}: Props): ReactNode {
	const list = useList(findings, searchTextOf);
	const {current} = list;
	const scroll = useScroll(current);
	const preview = useCallback((width: number) => (current ? findingLines(current.shown, width) : []), [current]);
	const rowOf = (listed: Listed, width: number): Row => ({
		mark: [],
		title: shorten(listed.shown.notes.join(', '), Math.floor(width * shareOfNames)),
		detail: listed.shown.message,
		tag: isDismissed(listed) ? [span('dismissed', 'muted')] : findingName(listed.shown),
	});
	const close = {keys: ['esc', 'q'], label: 'esc', hint: 'back', help: 'go back (also q)', run: onClose};
	const actions = current ? actionsOn(current.finding, session) : [];
	return (
		<Frame
			title={[span('Findings', 'strong'), span('  the most harmful first; dream check prints them too', 'muted')]}
			tally={list.position}
			prompt={list.prompt}
			bindings={list.bindingsWith([...actions, close, ...scroll.previewBindings])}
		>
			{body => (
				<Browser {...body} list={list} rowOf={listed => rowOf(listed, body.width)} preview={preview} scroll={scroll} />
			)}
		</Frame>
	);
}

function actionsOn(finding: Finding, session: ReviewSession): Binding[] {
	const path = finding.evidence[0]?.note ?? finding.notes[0];
	const open = (file: string): Binding => ({
		keys: ['e'],
		label: 'e',
		hint: 'open',
		help: 'open its note in $EDITOR',
		run: () => session.leaveFor({kind: 'edit', path: file, line: finding.evidence[0]?.line}),
	});
	return [
		...(path === undefined ? [] : [open(path)]),
		{
			keys: ['c'],
			label: 'c',
			hint: 'correct',
			help: 'correct its passages, or say what is true',
			run: () => session.leaveFor({kind: 'correct', finding}),
		},
		{
			keys: ['d'],
			label: 'd',
			hint: 'dismiss',
			help: 'stop reporting it until its text changes, once this review is applied',
			run: () => session.toggleDismissal(finding),
		},
	];
}

function searchTextOf({shown: {rule, severity, notes, message}}: Listed): string {
	return [rule.replaceAll('-', ' '), severity, ...notes, message].join('\n');
}
