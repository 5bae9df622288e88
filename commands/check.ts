import chalk from 'chalk';
import manifest from '../package.json' with {type: 'json'};
import {describeEmptiness} from '../source/kb/emptiness.ts';
import {budgetUsesOf, describeUse} from '../source/kb/entries/budget.ts';
import type {Finding, Severity} from '../source/kb/finding.ts';
import {describeStartLoad} from '../source/kb/start-load.ts';
import {healthOf, type Problem} from '../source/pass/health.ts';
import {toSarif} from '../source/pass/sarif.ts';
import {planCheck} from '../source/run/open-pass.ts';
import {healthFrom} from '../source/run/repository-health.ts';
import {groupBy} from '../source/support/collections.ts';
import {exitStatus} from '../source/support/errors.ts';
import {ancestorsOf, isCheckout} from '../source/support/files.ts';
import {capitalize, plural} from '../source/support/text.ts';
import {chooseKbs} from './cli/choose-kbs.ts';
import type {PassFlags} from './cli/flags.ts';
import {stderrFrontend} from './cli/frontend.ts';
import {print, printJson, tell} from './cli/output.ts';

const colours = {error: chalk.red, warning: chalk.yellow, info: chalk.dim};

/** `dream check`: a read-only health report. It fails when it finds errors, for the sake of CI. */
export async function check(path: string | undefined, given: PassFlags & {readonly sarif?: boolean}): Promise<void> {
	const {root: kbPath, memories, flags} = await chooseKbs(path, given);
	const plan = await planCheck(kbPath, flags, stderrFrontend);
	const {root} = plan.before.kb;
	const plans = [plan];
	for (const memory of memories ?? []) plans.push(await planCheck(memory, flags, stderrFrontend));
	const findings = memories ? healthFrom(root, plans) : healthOf(plan);
	for (const line of describeStartLoad(plans.map(({before}) => before))) tell(line);
	for (const use of plans.flatMap(({before}) => (before.entryFiles.length > 0 ? budgetUsesOf(before) : [])))
		tell(`${use.file.path} has ${describeUse(use)} that ${use.client} allows.`);
	const count = (severity: Severity): number => findings.filter(finding => finding.severity === severity).length;
	if (count('error') > 0) process.exitCode = exitStatus.failed;

	if (flags.sarif) {
		const top = plan.before.kb.project ?? ancestorsOf(root).find(isCheckout) ?? root;
		printJson(toSarif(findings, {root, top, version: manifest.version}));
		return;
	}
	if (flags.json) {
		printJson({
			version: 1,
			kb: root,
			layout: plan.before.kb.layout.name,
			memories,
			findings: findings.map(finding => ({...finding, line: finding.evidence[0]?.line ?? 1})),
		});
		return;
	}
	for (const finding of sumUp(findings))
		print(lineOf(finding), line => line.replace(` ${finding.rule} `, ` ${colours[finding.severity](finding.rule)} `));
	tell(
		findings.length === 0
			? (describeEmptiness(plans.map(({before}) => before)) ?? 'Nothing is wrong.')
			: `${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')}, ${plural(count('info'), 'remark')}.`,
	);
}

/** The same words about more files than this are said once. */
const maxRepeats = 3;

/** One line for each kind that is only worth a look, and for what is said alike of many files. */
function sumUp(problems: readonly Problem[]): Finding[] {
	const kinds = groupBy(
		problems,
		problem => problem.aside ?? (problem.severity === 'error' ? problem : `${problem.rule} ${problem.message}`),
	);
	return [...kinds.values()].flatMap(([first, ...others]) => {
		if (!first) return [];
		if (first.aside)
			return {
				...first,
				message: `${capitalize(first.aside)}: ${others.length + 1}. A review opens them, and --json lists them.`,
			};
		return others.length < maxRepeats
			? [first, ...others]
			: {...first, message: `${first.message} So it is in ${others.length} more places, which --json lists.`};
	});
}

function lineOf({rule, notes, message, evidence: [first]}: Finding): string {
	return `${first?.note ?? notes[0] ?? '.'}:${first?.line ?? 1} ${rule} ${message}`.replaceAll('\n', ' ');
}
