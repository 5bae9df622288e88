import {notesInCorrections} from '../../judge/audit/waiting.ts';
import {askSurvey} from '../../judge/survey/survey.ts';
import type {ProposeWithJudge} from '../../pass/stage.ts';

/** A model's conflict or correction depends on its quotes, so rules leave the wording of its notes alone until it is settled. */
export const propose: ProposeWithJudge = async (draft, context, byRules) => {
	const {conflicts, contradictions} = await askSurvey(draft, context);
	const quoted = new Set([
		...[...conflicts, ...contradictions].flatMap(({value}) => value.sides.map(({note}) => note)),
		...notesInCorrections(draft, context.judge),
	]);
	const {offers} = await byRules();
	return {offers: offers.filter(({notes}) => !notes.some(note => quoted.has(note)))};
};
