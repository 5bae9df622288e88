import type {Binding} from '../keys/binding.ts';
import type {ReviewSession} from './session.ts';

type Name = 'next' | 'back' | 'report' | 'takeBack' | 'quit';

/** The keys that mean the same on every screen of a review. */
export function navigationOf(session: ReviewSession): Readonly<Record<Name, Binding>> {
	return {
		next: {
			keys: ['enter', 'tab'],
			label: 'enter',
			hint: 'next',
			help: 'go on to the next stage (also tab)',
			run: () => session.next(),
		},
		back: {
			keys: ['esc', 'shift+tab'],
			label: 'esc',
			hint: 'back',
			help: 'go back a stage, keeping the answers',
			run: () => session.back(),
		},
		report: {
			keys: ['r'],
			label: 'r',
			help: 'go to the report, leaving the rest as proposed',
			run: () => session.skipToReport(),
		},
		takeBack: {keys: ['z'], label: 'z', help: 'take back the last answer here', run: () => session.takeBack()},
		quit: {keys: ['q'], label: 'q', hint: 'quit', help: 'cancel, and write nothing', run: () => session.cancel()},
	};
}
