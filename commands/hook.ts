import fs from 'node:fs';
import {text} from 'node:stream/consumers';
import {type Job, startInBackground} from '../source/clients/background.ts';
import {additionalContext, type HookInput, parseHookInput} from '../source/clients/hook-input.ts';
import {currentInvocation} from '../source/clients/invocation.ts';
import {policies, policyNames} from '../source/clients/policy.ts';
import {loadPacket, savePacket} from '../source/clients/transcript/packet-store.ts';
import type {KbRequest} from '../source/run/agent-kb.ts';
import {describeCause, exitStatus} from '../source/support/errors.ts';
import {expandHome} from '../source/support/user-folders.ts';

type HookFlags = {readonly auto?: boolean; readonly policy?: string};

type Call = {
	readonly session: string;
	readonly transcript: string;
	readonly kb: KbRequest;
	readonly mayRemember: boolean;
};

/** In milliseconds. What a capture could not finish in its time is picked up by the next one. */
const patience = {forInput: 3000, forWork: 25_000, forLock: 5000};

/** `dream hook`. Whatever happens it exits 0, and soon: any other status can block the agent's compaction. */
export async function hook(path: string | undefined, flags: HookFlags): Promise<void> {
	process.on('exit', () => {
		process.exitCode = exitStatus.done;
	});
	let timer = giveUpAfter(patience.forInput, 'no hook JSON came on stdin');
	try {
		const input = parseHookInput(await text(process.stdin));
		clearTimeout(timer);
		timer = giveUpAfter(patience.forWork, 'it took too long');
		const call = callOf(input, path, flags);
		if (input.hook_event_name === 'PreCompact') await beforeCompaction(call);
		else if (input.hook_event_name === 'SessionStart' && input.source === 'compact') afterCompaction(call);
		else if (input.hook_event_name === 'SessionEnd' && flags.auto) await onExit(call);
	} catch (error) {
		await complain(describeCause(error));
	} finally {
		clearTimeout(timer);
	}
}

function callOf({session_id, transcript_path, cwd}: HookInput, path: string | undefined, flags: HookFlags): Call {
	const policy = policyNames.find(name => name === (flags.policy ?? 'standard')) ?? 'locked';
	return {
		session: session_id ?? transcript_path ?? '',
		transcript: transcript_path ? asStored(expandHome(transcript_path)) : '',
		// The hook's `cwd` follows the agent's shell, which may have wandered out of the project.
		kb: {path, cwd: process.env.CLAUDE_PROJECT_DIR || cwd || process.cwd()},
		mayRemember: policies[policy].remembering === 'allow',
	};
}

/** Codex replaces a transcript that has lain idle by a compressed one. */
function asStored(transcript: string): string {
	return [transcript, `${transcript}.zst`].find(file => fs.existsSync(file)) ?? transcript;
}

/** It prints nothing: stdout would join the request for the summary. */
async function beforeCompaction({session: id, transcript, kb, mayRemember}: Call): Promise<void> {
	if (transcript === '') return complain('the agent named no transcript, so no packet was saved');
	const {readSession} = await import('../source/clients/transcript/session.ts');
	const {packetOf} = await import('../source/clients/transcript/packet.ts');
	const session = await readSession(transcript);
	if (!session.isRecognised) return;
	savePacket(id, packetOf(session));
	if (!mayRemember || session.facts.size === 0) return;

	const {rememberFrom} = await import('./capture.ts');
	const timer = giveUpAfter(patience.forLock, 'the KB is busy, so the next capture will fill its inbox');
	await rememberFrom(session, kb).finally(() => clearTimeout(timer));
}

function afterCompaction({session}: Call): void {
	const packet = loadPacket(session);
	if (packet !== undefined) process.stdout.write(`${additionalContext(packet)}\n`);
}

/** Most sessions end without ever being compacted, so the transcript is captured before the pass. */
async function onExit({transcript, kb, mayRemember}: Call): Promise<void> {
	const root = await (await import('../source/run/agent-kb.ts')).agentKb({...kb, isForWriting: true});
	const dream = currentInvocation();
	const capture: Job = {command: [...dream, 'capture', '--', transcript, root], isQuiet: true};
	const pass: Job = {command: [...dream, '--auto', '--if-due', '24h', '--', root]};
	await startInBackground(mayRemember && fs.existsSync(transcript) ? [capture, pass] : [pass]);
}

function giveUpAfter(milliseconds: number, reason: string): NodeJS.Timeout {
	return setTimeout(() => complain(reason).finally(() => process.exit(0)), milliseconds);
}

async function complain(reason: string): Promise<void> {
	(await import('./cli/output.ts')).warn(`dream hook: ${reason}.`);
}
