import type {Earlier, Ending} from '../../components/review/session.ts';
import {type Messenger, showReview} from '../../components/review/show-review.tsx';
import {rootOf} from '../../source/kb/locate.ts';
import {changesBetween} from '../../source/pass/plan.ts';
import {cancelled, formatReport, nothingFound} from '../../source/pass/report.ts';
import {noticesOf} from '../../source/pass/summary.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import {openPass} from '../../source/run/open-pass.ts';
import type {PassOptions} from '../../source/run/options.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {listRuns} from '../../source/store/history.ts';
import {editText} from '../cli/editor.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {print, tell} from '../cli/output.ts';
import {paintDiff, paintReport} from '../cli/paint.ts';
import {tellTheRest, warnOfSkippedFiles} from '../cli/tell-plan.ts';
import {takeDetour} from './detour.ts';
import type {Reviewed} from './line-mode.ts';

/** The full-screen review. What should outlast the screen is printed once it has closed. `asked` holds for one plan only. */
export async function reviewOnScreen(
	root: string,
	flags: PassFlags,
	earlier?: Earlier,
	asked?: PassOptions,
): Promise<Reviewed | undefined> {
	const ending = await runScreen(root, {...flags, ...asked}, earlier);
	switch (ending.kind) {
		case 'planAgain':
			if (ending.detour?.kind === 'ask') {
				return reviewOnScreen(root, flags, ending.earlier, {
					agent: flags.agent ?? 'default',
					asksForRewrites: ending.detour.forRewrites,
				});
			}
			if (ending.detour) await takeDetour(root, ending.detour, flags);
			return reviewOnScreen(root, flags, ending.earlier);
		case 'cancelled':
			print(cancelled);
			// Planning, a fetch or a call to a model may still be under way.
			return process.exit();
		case 'nothingFound':
			tellTheRest(ending.plan);
			print(nothingFound);
			return undefined;
		case 'applied': {
			const {plan} = ending;
			warnOfSkippedFiles(plan);
			for (const notice of noticesOf(plan)) tell(notice);
			if (flags.diff) print(`${formatDiff(changesBetween(plan.before, plan.after))}\n`, paintDiff);
			print(`${formatReport(plan)}\n`, paintReport);
			return ending;
		}
	}
}

async function runScreen(root: string, flags: PassFlags, earlier: Earlier | undefined): Promise<Ending> {
	const heldBack: string[] = [];
	let screen: Messenger | undefined;
	const notify = (notice: string): void => {
		if (screen) heldBack.push(notice);
		else tell(notice);
		screen?.notify(notice);
	};

	const calls = new AbortController();
	const planner = await openPass(root, flags, {
		...stderrFrontend,
		signal: calls.signal,
		onNotice: notify,
		onProgress: text => screen?.report(text),
	});
	try {
		return await showReview({
			planner,
			earlier,
			calls: flags.agent === undefined ? undefined : calls,
			findAuditOffer: async () =>
				(await import('../../source/run/audit-offer.ts')).findAuditOffer(planner.context, flags),
			lastRun: listRuns(rootOf(root))[0],
			apply: plan => applyPlan(plan, {command: 'review', today: planner.context.today, notify}),
			editor: (name, text) => editText(root, name, text),
			onOpen(messenger) {
				screen = messenger;
			},
		});
	} finally {
		screen = undefined;
		for (const notice of heldBack) tell(notice);
	}
}
