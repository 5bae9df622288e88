import {type ReactNode, useCallback} from 'react';
import type {Finding} from '../../source/kb/finding.ts';
import {span} from '../text/line.ts';
import {Browser} from '../widgets/Browser.tsx';
import {Frame} from '../widgets/Frame.tsx';
import type {Row} from '../widgets/Rows.tsx';
import {useList} from '../widgets/use-list.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {findingLines, findingName} from './finding-lines.ts';

type Props = {readonly findings: readonly Finding[]; readonly onClose: () => void};

/** All that is wrong with the KB, the most harmful first. */
export function Findings({findings, onClose}: Props): ReactNode {
	const list = useList(findings, searchTextOf);
	const {current} = list;
	const scroll = useScroll(current);
	const preview = useCallback((width: number) => (current ? findingLines(current, width) : []), [current]);
	const close = {keys: ['esc', 'q'], label: 'esc', hint: 'back', help: 'go back (also q)', run: onClose};
	return (
		<Frame
			title={[span('Findings', 'strong'), span('  the most harmful first; dream check prints them too', 'muted')]}
			tally={list.position}
			prompt={list.prompt}
			bindings={list.bindingsWith([...scroll.previewBindings, close])}
		>
			{body => <Browser {...body} list={list} rowOf={rowOf} preview={preview} scroll={scroll} />}
		</Frame>
	);
}

function rowOf(finding: Finding): Row {
	return {mark: [], title: finding.notes.join(', '), detail: finding.message, tag: findingName(finding)};
}

function searchTextOf({rule, severity, notes, message}: Finding): string {
	return [rule.replaceAll('-', ' '), severity, ...notes, message].join('\n');
}
