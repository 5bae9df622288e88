import {CachedJudge} from '../../source/judge/cached-judge.ts';
import {recorderFor} from '../../source/judge/recorder.ts';
import {houseStyleOf} from '../../source/judge/request.ts';
import {takeSafe, takeTicked} from '../../source/pass/answers.ts';
import {agentFor} from '../../source/run/open-judge.ts';
import {plannerFor} from '../../source/run/open-pass.ts';
import {planQuietly} from '../../source/run/plan-quietly.ts';
import {readKbToChange} from '../../source/run/read-kb.ts';
import {plural} from '../../source/support/text.ts';
import {chooseFirstKb} from '../cli/choose-kbs.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {print, printJson, tell, warn} from '../cli/output.ts';

/** `--show-prompt`: the calls that a run would make, as far as they do not depend on its answers. */
export async function showPrompt(path: string | undefined, given: PassFlags): Promise<void> {
	const {agent, limits} = await agentFor(given, tell);
	const {root, flags} = await chooseFirstKb(path, given);
	const loaded = await readKbToChange(root, flags, warn);
	const {answerer, requests} = recorderFor(agent, limits, houseStyleOf(loaded));
	const planner = await plannerFor(loaded, flags, stderrFrontend, new CachedJudge(loaded, {answerer}));
	await planQuietly(planner, {decide: flags.auto ? takeSafe : takeTicked});

	const calls = requests.map(request => {
		const {kind, system, prompt, schema} = request;
		return {...agent.describe(request), kind, system, prompt, schema};
	});
	if (flags.json) printJson({version: 1, agent: agent.author, calls});
	for (const [place, {command, variables, kind, system, prompt}] of flags.json ? [] : calls.entries()) {
		print(
			`## Call ${place + 1} of ${calls.length}: ${kind}\n\nCommand: ${command}\nVariables: ${variables.join(' ') || 'none'}`,
		);
		print(`\n### System\n\n${system}\n\n### Prompt\n\n${prompt}\n`);
	}
	tell(
		`Nothing was sent. A run would make ${plural(calls.length, 'call')} to ${agent.destination}, and more if the answers call for merges.`,
	);
}
