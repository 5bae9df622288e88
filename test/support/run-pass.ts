import {loadKb} from '../../source/kb/load.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {decidedIn} from '../../source/pass/plan.ts';
import {Planner} from '../../source/pass/planner.ts';
import {contextFor} from '../../source/run/open-pass.ts';
import {pipeline} from '../../source/stages/pipeline.ts';
import {writeFolder} from './folders.ts';

/** A planner over a folder, in this process. `only` names the stages to run; `context` replaces parts of their world. */
export function plannerFor(root, {only, layout, context} = {}) {
	const stages = pipeline.filter(({name}) => !only || only.includes(name));
	return new Planner(stages, {...contextFor(loadKb(root, {layout}), {offline: true}), ...context});
}

/** Plans a pass over some files, and gives the proposals and the text of every file afterwards. */
export async function runPass(files, {decide = takeTicked, answer, ...options} = {}) {
	const root = typeof files === 'string' ? files : writeFolder(files);
	const planner = plannerFor(root, options);
	let plan = await planner.plan({decide});
	if (answer) {
		const answers = decidedIn(plan).flatMap(({proposal}) =>
			answer(proposal) ? [[proposal.id, answer(proposal)]] : [],
		);
		plan = await planner.plan({decide, answers: new Map(answers)});
	}
	const after = Object.fromEntries([...plan.after.files].map(([path, note]) => [path, note.text]));
	return {root, plan, after, proposals: decidedIn(plan).map(({proposal}) => proposal), findings: plan.findings};
}
