import {CachedJudge} from '../../../source/judge/cached-judge.ts';
import {JudgedPlanner} from '../../../source/judge/judged-planner.ts';
import {requestFor} from '../../../source/judge/request.ts';
import {loadKb} from '../../../source/kb/load.ts';
import {takeSafe, takeTicked} from '../../../source/pass/answers.ts';
import {decidedIn} from '../../../source/pass/plan.ts';
import {contextFor} from '../../../source/run/open-pass.ts';
import {pipeline} from '../../../source/stages/pipeline.ts';
import {writeFolder} from '../folders.ts';
import {answersTo} from './answers.mjs';

/** Plans in this process, with a judge that answers by rules. With `permits` it plans as `--auto --agent` does. */
export async function judgedPass(files, rules, {permits, choose, fetch} = {}) {
	const loaded = loadKb(typeof files === 'string' ? files : writeFolder(files), {});
	const requests = [];
	const answerer = {
		author: 'scripted',
		auditTokens: rules.some(({kind}) => kind === 'audit') ? 60_000 : undefined,
		async answer(questions, take) {
			if (questions.length === 0) return;
			requests.push(requestFor(questions, undefined));
			for (const [place, {answer}] of answersTo(requests.at(-1), rules).answers.entries())
				take(questions[place], answer);
		},
	};
	const judge = new CachedJudge(loaded, {answerer, permits: permits && {rewording: true, ...permits}});
	const context = {...contextFor(loaded, {offline: true, auto: Boolean(permits)}), fetch};
	const planner = new JudgedPlanner(pipeline, context, [], {judge});
	const decide = permits ? takeSafe : takeTicked;
	let plan = await planner.plan({decide});
	const proposals = decidedIn(plan).flatMap(({proposal}) => (proposal.author ? proposal : []));
	if (choose) plan = await planner.plan({decide, answers: new Map(proposals.map(({id}) => [id, choose]))});
	return {
		plan,
		proposals,
		requests,
		after: Object.fromEntries([...plan.after.files].map(([path, note]) => [path, note.text])),
		rejections: judge.rejections.map(({message}) => message),
	};
}
