import chalk from 'chalk';
import type {Finding, Severity} from '../source/kb/finding.ts';
import {healthOf} from '../source/pass/health.ts';
import {planCheck} from '../source/run/open-pass.ts';
import {exitStatus} from '../source/support/errors.ts';
import {plural} from '../source/support/text.ts';
import {chooseKb} from './cli/choose-kb.ts';
import type {PassFlags} from './cli/flags.ts';
import {stderrFrontend} from './cli/frontend.ts';
import {print, printJson, tell} from './cli/output.ts';

const colours = {error: chalk.red, warning: chalk.yellow, info: chalk.dim};

/** `dream check`: a read-only health report. It fails when it finds errors, for the sake of CI. */
export async function check(path: string | undefined, flags: PassFlags): Promise<void> {
	const plan = await planCheck(await chooseKb(path, flags), flags, stderrFrontend);
	const findings = healthOf(plan);
	const count = (severity: Severity): number => findings.filter(finding => finding.severity === severity).length;
	if (count('error') > 0) process.exitCode = exitStatus.failed;

	if (flags.json) {
		const {root, layout} = plan.before.kb;
		printJson({
			version: 1,
			kb: root,
			layout: layout.name,
			findings: findings.map(finding => ({...finding, line: finding.evidence[0]?.line ?? 1})),
		});
		return;
	}
	for (const finding of findings)
		print(lineOf(finding), line => line.replace(` ${finding.rule} `, ` ${colours[finding.severity](finding.rule)} `));
	tell(
		findings.length === 0
			? 'Nothing is wrong.'
			: `${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')}, ${plural(count('info'), 'remark')}.`,
	);
}

function lineOf({rule, notes, message, evidence: [first]}: Finding): string {
	return `${first?.note ?? notes[0] ?? '.'}:${first?.line ?? 1} ${rule} ${message}`.replaceAll('\n', ' ');
}
