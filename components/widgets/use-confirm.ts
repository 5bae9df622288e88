import {useState} from 'react';
import {type Binding, followsClosely} from '../keys/binding.ts';
import {type Line, span} from '../text/line.ts';

type Question = {
	/** Such as `Apply? [Y/n]`. */
	readonly text: string;
	/** What a yes does, in a word. */
	readonly verb: string;
	readonly onYes: () => void;
	readonly onNo: () => void;
};

/** A question whose default is yes. An Enter that was meant for the screen before, or is being held down, cannot answer it. */
export function useConfirm({text, verb, onYes, onNo}: Question): {prompt: Line; bindings: Binding[]} {
	const [askedAt] = useState(Date.now);
	const [wasHasty, setHasty] = useState(false);
	const caution = wasHasty ? [span('  That Enter came too soon to count. Press y, or Enter again.', 'caution')] : [];
	return {
		prompt: [span(text, 'strong'), ...caution],
		bindings: [
			{
				keys: ['y', 'Y', 'enter'],
				label: 'y',
				hint: verb,
				help: `${verb} (also enter)`,
				run(press) {
					const isHasty = press.key === 'enter' && (press.at <= askedAt || followsClosely(press, ['enter']));
					if (isHasty) setHasty(true);
					else onYes();
				},
			},
			{keys: ['n', 'N', 'q'], label: 'n', hint: 'cancel', help: 'cancel, and write nothing (also q)', run: onNo},
		],
	};
}
