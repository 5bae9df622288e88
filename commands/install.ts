import {claudeCode} from '../source/clients/claude/settings.ts';
import {codex} from '../source/clients/codex/settings.ts';
import {applyInstall} from '../source/clients/install/apply.ts';
import type {Client, Setup} from '../source/clients/install/client.ts';
import {planInstall, type Refusal, type SettingsChange, snippetsOf} from '../source/clients/install/plan.ts';
import {stableInvocation} from '../source/clients/invocation.ts';
import {activities, type PolicyName, policies} from '../source/clients/policy.ts';
import {locateKb} from '../source/kb/locate.ts';
import {applyQuestion, cancelled} from '../source/pass/report.ts';
import {hunksOf} from '../source/pass/unified-diff.ts';
import {UsageError} from '../source/support/errors.ts';
import {print, printJson, tell} from './cli/output.ts';
import {paintDiff} from './cli/paint.ts';
import {withPrompter} from './cli/prompter.ts';
import {markAsWritten} from './cli/streams.ts';

type InstallFlags = {
	readonly policy: PolicyName;
	readonly auto?: boolean;
	readonly remove?: boolean;
	readonly json?: boolean;
};

/** `dream install <client>`: shows the diff of the client's settings, asks, and writes. */
export async function install(name: string, path: string | undefined, flags: InstallFlags): Promise<void> {
	const client = clientCalled(name);
	const setup = flags.remove ? undefined : setupOf(path, flags);
	const {changes, refusals} = planInstall(client, setup);
	if (refusals.length > 0) refuse(client, setup, refusals);
	const remarks = setup ? remarksOn(client, setup) : [];
	if (flags.json) {
		const files = changes.map(change => ({path: change.path, diff: diffOf(change)}));
		printJson({
			version: 1,
			client: client.name,
			policy: setup ? policies[setup.policy] : null,
			changes: files,
			remarks,
		});
		return;
	}
	if (changes.length === 0) {
		print(`dream is ${setup ? 'already' : 'not'} installed in ${client.title}. No changes made.`);
		return;
	}

	print(changes.map(diffOf).join('\n'), paintDiff);
	for (const remark of remarks) tell(remark);
	if (!(await withPrompter(prompter => prompter.confirm(applyQuestion, true, process.stdout)))) {
		print(cancelled);
		return;
	}
	for (const backup of applyInstall(changes)) tell(`Backed up as ${backup}`);
	markAsWritten();
	print(`${setup ? 'Installed in' : 'Removed from'} ${client.title}. It takes effect in its next session.`);
	if (setup) tell(`To take it back: dream install ${client.name} --remove`);
}

function clientCalled(name: string): Client {
	const client = [claudeCode, codex].find(known => known.name === name.replace(/^claude-code$/, 'claude'));
	if (!client) throw new UsageError(`dream cannot be installed in "${name}"`, 'The clients are claude and codex.');
	return client;
}

function setupOf(path: string | undefined, {policy, auto = false}: InstallFlags): Setup {
	return {dream: stableInvocation(), kb: path === undefined ? undefined : locateKb(path), policy, runsOnExit: auto};
}

function remarksOn(client: Client, setup: Setup): string[] {
	const policy = policies[setup.policy];
	return [
		`Policy ${setup.policy}: ${activities.map(activity => `${policy[activity]} ${activity}`).join(', ')}.`,
		...(Object.values(policy).includes('ask') ? ['"ask" blocks a headless agent, which has nobody to ask.'] : []),
		...client.caveats(setup),
	];
}

function diffOf(change: SettingsChange): string {
	return [
		`--- ${change.before ? change.path : '/dev/null'}`,
		`+++ ${change.after ? change.path : '/dev/null'}`,
		...hunksOf(change, 2).flatMap(({header, lines}) => [header, ...lines]),
	].join('\n');
}

function refuse(client: Client, setup: Setup | undefined, refusals: readonly Refusal[]): never {
	for (const {path, text} of setup ? snippetsOf(client, setup) : []) print(`Add to ${path}:\n\n${text}`);
	throw new UsageError(
		refusals.map(({path, reason}) => `${path} was left alone, because ${reason}`).join('. '),
		`Nothing was written. Correct that and run again, or ${setup ? 'add the settings above' : "remove dream's settings"} by hand.`,
	);
}
