import {type ReactNode, useCallback, useMemo, useState} from 'react';
import {changesBetween, decidedIn, type Plan} from '../../source/pass/plan.ts';
import {applyQuestion, formatReport, hasChanges, unreportedIn} from '../../source/pass/report.ts';
import {formatSummary, summarize} from '../../source/pass/summary.ts';
import {groupBy} from '../../source/support/collections.ts';
import {plural} from '../../source/support/text.ts';
import {diffLines} from '../preview/diff.ts';
import {type Line, rule, space, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Lines} from '../widgets/Lines.tsx';
import {Pager} from '../widgets/Pager.tsx';
import {Pane} from '../widgets/Pane.tsx';
import {useConfirm} from '../widgets/use-confirm.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {navigationOf} from './navigation.ts';
import {nameOf} from './options.ts';
import type {ReviewSession} from './session.ts';

type Props = {readonly session: ReviewSession; readonly plan: Plan};

/** The last screen: the report, what the loss check counted, and the one question that writes. */
export function Report({session, plan}: Props): ReactNode {
	const scroll = useScroll();
	const [isDiffing, setDiffing] = useState(false);
	const {changes, summary} = useMemo(
		() => ({changes: changesBetween(plan.before, plan.after), summary: summaryOf(plan)}),
		[plan],
	);
	const report = useCallback((width: number) => reportLines(plan, width), [plan]);
	const diff = useCallback((width: number) => diffLines(changes, width), [changes]);
	const confirm = useConfirm({
		text: applyQuestion,
		verb: 'apply',
		onYes: () => session.apply(plan),
		onNo: () => session.cancel(),
	});

	const files = plural(changes.length, 'file');
	if (isDiffing) return <Pager title={`The full diff, of ${files}`} content={diff} onClose={() => setDiffing(false)} />;
	const bindings = [
		...confirm.bindings,
		{keys: ['d'], label: 'd', hint: 'full diff', help: 'see every change', run: () => setDiffing(true)},
		...scroll.bindings,
		navigationOf(session).back,
	];
	const title = [span('Apply', 'strong'), span('  nothing has been written yet', 'muted')];
	return (
		<Frame title={title} tally={[span(`${files} to change`, 'muted')]} prompt={confirm.prompt} bindings={bindings}>
			{({width, height}) => {
				const foot = [rule(width), ...summary.flatMap(line => wrap(line, width - 1, [space(1)]))];
				return (
					<>
						<Pane content={report} scroll={scroll} width={width} height={height - foot.length} />
						<Lines lines={foot} width={width} />
					</>
				);
			}}
		</Frame>
	);
}

function summaryOf(plan: Plan): Line[] {
	if (!hasChanges(plan)) return [[span('Your answers change no note.')]];
	const [sizes = '', losses = ''] = formatSummary(summarize(plan)).split('\n');
	return [[span(sizes)], [span(losses, 'good')], [span('dream undo', 'accent'), span(' takes all of it back.')]];
}

/** The report as it will be printed, and then what its format has no place for. */
function reportLines(plan: Plan, width: number): Line[] {
	const report = formatReport(plan)
		.split('\n')
		.flatMap(text =>
			text.startsWith('  ')
				? wrap([span(text.slice(2))], width, [space(2)])
				: wrap([span(text, /^##|:$/.test(text) ? 'strong' : 'plain')], width),
		);
	const answered = decidedIn(plan).flatMap(({proposal, choice}): Line[] => {
		if (choice?.kind === 'pin') return [[span('Pinned ', 'accent'), span(proposal.notes.join(', '))]];
		if (choice && proposal.contenders)
			return [[span(`${nameOf(choice)} `, 'accent'), span(`on "${proposal.summary}": ${choice.label}`)]];
		return proposal.meta.section === 'conflicts' ? [[span('Skipped ', 'caution'), span(`"${proposal.summary}"`)]] : [];
	});
	const dismissed =
		plan.dismissals.length > 0 ? [[span('Dismissed ', 'accent'), span(plural(plan.dismissals.length, 'finding'))]] : [];
	answered.push(...dismissed);
	const alsoPending = [...groupBy(unreportedIn(plan), ({stage}) => stage)].map(([stage, items]): Line => {
		const examples = items.slice(0, 3).map(({summary}) => summary);
		return [
			span(`${stage} (${items.length}) `, 'accent'),
			span([...examples, ...(items.length > 3 ? ['…'] : [])].join('; ')),
		];
	});
	const section = (title: string, lines: readonly Line[]): Line[] =>
		lines.length > 0 ? [[], [span(title, 'strong')], ...lines.flatMap(line => wrap(line, width, [space(2)]))] : [];
	return [...report, ...section('Your answers:', answered), ...section('Also:', alsoPending)];
}
