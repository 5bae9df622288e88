import type {Note} from '../note/note.ts';
import {Budget} from './budget.ts';

import {currentNotes} from './current.ts';
import {asPreference, byRecency, isAlwaysRecalled, isPreference, type Packed, type Preference} from './entries.ts';

type Brief = {readonly preferences: readonly Preference[]; readonly session_guide: string};

const guide =
	"These are the user's standing preferences. Follow them unless the user says otherwise now. " +
	'For what is known about a project, run `dream context --query "<topic>"`, or call the context tool if dream is ' +
	'connected over MCP. Notes can be out of date: where one disagrees with the code, trust the code and say so.';

/** What an agent should know about its user in any project. It never holds project notes or sources. */
export function briefOf(notes: readonly Note[], tokens: number): Packed<Brief> {
	const weightOf = (note: Note): number => Number(isAlwaysRecalled(note) || note.fields.pinned);
	const ranked = currentNotes(notes)
		.filter(isPreference)
		.sort((a, b) => weightOf(b) - weightOf(a) || byRecency(a, b));
	const budget = new Budget(tokens, {preferences: [], session_guide: guide});
	const taken = new Set(ranked.filter(note => budget.take(asPreference(note))));
	return {
		pack: {preferences: [...taken].map(asPreference), session_guide: guide},
		leftOut: ranked.filter(note => !taken.has(note)).map(({path}) => path),
	};
}
