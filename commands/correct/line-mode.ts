import {withAction, withTypedText} from '../../source/correction/suggestion.ts';
import type {Draft} from '../../source/kb/draft.ts';
import {applyEdits} from '../../source/kb/edits.ts';
import {changesBetween} from '../../source/pass/plan.ts';
import {applyQuestion, hasChanges} from '../../source/pass/report.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import {lacksFact, type Outcome, planChosen} from '../../source/run/plan-corrections.ts';
import {type Item, reviewCorrection} from '../../source/stages/correct/review.ts';
import type {Day} from '../../source/support/days.ts';
import {print, tell} from '../cli/output.ts';
import {paintDiff} from '../cli/paint.ts';
import {type Prompter, withPrompter} from '../cli/prompter.ts';
import {lineOf, printFinding} from './dry-run.ts';

/** Prints each correction's diff and asks about it, then asks whether to apply. Nothing means that the owner cancelled. */
export function chooseInLines(
	loaded: Draft,
	today: Day,
	items: readonly Item[],
	sentence: string | undefined,
): Promise<Outcome | undefined> {
	return withPrompter(async prompter => {
		if (items.length === 0) print('No passage says otherwise.');
		if (items.some(({passage}) => passage))
			tell('Beside y and n: e types the passage anew, r retires it, x removes it, and d leaves the rest.');
		const answered: Item[] = [];
		let draft = loaded;
		for (const item of items) {
			const answer = await askAbout(item.passage ? loaded : draft, item, today, prompter);
			if (answer === undefined) return undefined;
			if (answer === 'done') break;
			answered.push(answer.item);
			// A correction that overlaps an earlier one is asked as that one leaves the text.
			if (!item.passage) draft = answer.after;
		}

		let outcome = await planChosen(loaded, answered);
		if (
			lacksFact(outcome, sentence) &&
			(await prompter.confirm('No note says that yet. Add it as a note? [Y/n]', true, process.stdout))
		)
			outcome = await planChosen(loaded, answered, sentence);
		return hasChanges(outcome.plan) && (await prompter.confirm(applyQuestion, true, process.stdout))
			? outcome
			: undefined;
	});
}

type Answer = {readonly item: Item; readonly after: Draft} | 'done' | undefined;

async function askAbout(draft: Draft, item: Item, today: Day, prompter: Prompter, wasChanged = false): Promise<Answer> {
	const {offer, finding, evidence} = reviewCorrection(draft, item.correction, today);
	const left = {item: {...item, isTicked: false}, after: draft};
	if (!offer) {
		printFinding(finding);
		return left;
	}
	const after = applyEdits(draft, offer.choices[0].edits, 0).draft;
	const byDefault = offer.trust === 'likely' || wasChanged;
	print(
		`\n${[...(item.passage ? [] : [offer.summary]), ...[...(offer.evidence?.filter(({under}) => under) ?? []), ...evidence].map(each => `  ${lineOf(each)}`), offer.reason].join('\n')}`,
	);
	print(formatDiff(changesBetween(draft, after)), paintDiff);

	const typed = await prompter.ask(byDefault ? '[Y/n]' : '[y/N]', process.stdout);
	if (typed === undefined) return undefined;
	if (typed === 'y' || typed === 'yes' || (typed === '' && byDefault)) return {item: {...item, isTicked: true}, after};
	const {passage, correction} = item;
	if (!passage || !['d', 'e', 'r', 'x'].includes(typed)) return left;
	if (typed === 'd') return 'done';

	const text = typed === 'e' ? await prompter.askForText('What should it say?') : '';
	if (text === undefined) return undefined;
	const other =
		typed === 'e'
			? withTypedText({passage, correction}, text)
			: withAction({passage, correction}, typed === 'r' ? 'retire' : 'remove');
	return askAbout(draft, {...other, isTicked: false}, today, prompter, true);
}
