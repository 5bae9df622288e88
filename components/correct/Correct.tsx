import {type ReactNode, useState} from 'react';
import type {Draft} from '../../source/kb/draft.ts';
import {lacksFact, type Outcome, planChosen} from '../../source/run/plan-corrections.ts';
import {maskSecrets} from '../../source/secrets/secrets.ts';
import {type Item, itemsForSentence} from '../../source/stages/correct/review.ts';
import type {Day} from '../../source/support/days.ts';
import {show} from '../terminal/show.tsx';
import {ChromeContext} from '../widgets/Frame.tsx';
import {TextEntry} from '../widgets/TextEntry.tsx';
import {Confirm} from './Confirm.tsx';
import {CorrectionList} from './CorrectionList.tsx';

/** With no items, the screen asks for a sentence first. */
export type Subject = {readonly items?: readonly Item[]; readonly sentence?: string};

type Props = Subject & {
	readonly loaded: Draft;
	readonly today: Day;
	readonly finish: (outcome: Outcome | undefined) => void;
	readonly fail: (error: unknown) => void;
};

/** What the owner chose to apply, or nothing if they cancelled. */
export function showCorrections(loaded: Draft, today: Day, subject: Subject): Promise<Outcome | undefined> {
	return show(({finish, fail}) => <Correct {...subject} loaded={loaded} today={today} finish={finish} fail={fail} />);
}

/** `without` is the outcome of the corrections alone, and `with` that with the sentence added, where no note holds it. */
type Outcomes = {readonly without: Outcome; readonly with?: Outcome};

export function Correct({loaded, today, finish, fail, ...given}: Props): ReactNode {
	const [{items, sentence}, setSubject] = useState<Subject>(given);
	const [outcomes, setOutcomes] = useState<Outcomes>();
	const [isAdded, setAdded] = useState(true);
	const [isPlanning, setPlanning] = useState(false);
	const cancel = (): void => finish(undefined);

	const plan = async (chosen: readonly Item[]): Promise<void> => {
		setPlanning(true);
		const without = await planChosen(loaded, chosen);
		setOutcomes({without, with: lacksFact(without, sentence) ? await planChosen(loaded, chosen, sentence) : undefined});
		setPlanning(false);
	};

	const screen = (): ReactNode => {
		if (!items) {
			const hint =
				'Say it in one sentence, with the old value if you know it: "Builds run on Buildkite, not on Jenkins."';
			const search = (typed: string): void =>
				setSubject({sentence: typed, items: itemsForSentence(loaded, typed, today)});
			return <TextEntry title="What is true?" hint={hint} onSubmit={search} onCancel={cancel} />;
		}
		if (outcomes) {
			const outcome = (isAdded && outcomes.with) || outcomes.without;
			const addition = outcomes.with && {isAdded, toggle: () => setAdded(!isAdded)};
			return (
				<Confirm
					outcome={outcome}
					addition={addition}
					onYes={() => finish(outcome)}
					onNo={cancel}
					onBack={() => setOutcomes(undefined)}
				/>
			);
		}
		return (
			<CorrectionList
				loaded={loaded}
				today={today}
				title={maskSecrets(sentence ?? 'tick what is right')}
				items={items}
				onChange={changed => setSubject({sentence, items: changed})}
				onNext={() => plan(items).catch(fail)}
				onCancel={cancel}
			/>
		);
	};
	const notice = items?.length === 0 && !outcomes ? 'No passage says otherwise. Enter goes on.' : undefined;
	const busy = isPlanning ? {activity: 'Planning', bindings: []} : undefined;
	return <ChromeContext value={{banner: () => [], notice, busy}}>{screen()}</ChromeContext>;
}
