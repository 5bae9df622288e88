import {resolve} from 'node:path';
import {itemsOf, remember} from '../source/clients/remember.ts';
import {maxLineLength} from '../source/clients/transcript/lines.ts';
import {packetOf} from '../source/clients/transcript/packet.ts';
import {savePacket} from '../source/clients/transcript/packet-store.ts';
import {readSession, type Session} from '../source/clients/transcript/session.ts';
import {loadKb} from '../source/kb/load.ts';
import {agentKb, type KbRequest} from '../source/run/agent-kb.ts';
import {givenKb} from '../source/run/given-kb.ts';
import {UsageError} from '../source/support/errors.ts';
import {estimateTokens, plural} from '../source/support/text.ts';
import type {KbFlags} from './cli/flags.ts';
import {print, printJson, tell, warn} from './cli/output.ts';
import {markAsWritten} from './cli/streams.ts';

type Remembered = {readonly kb: string | null; readonly added: readonly string[]};

/** `dream capture`: prints and saves a transcript's restore packet, and puts what was to be remembered into the inbox. */
export async function capture(transcript: string, path: string | undefined, flags: KbFlags): Promise<void> {
	// A mistyped KB is reported even when there turns out to be nothing to put in it.
	if ((await givenKb(path, flags)) !== undefined) await agentKb({...flags, path, cwd: process.cwd()});
	const session = await readSession(transcript);
	if (!session.isRecognised) {
		throw new UsageError(
			`${transcript} holds no Claude Code or Codex conversation`,
			'Their transcripts are the .jsonl files under ~/.claude/projects and ~/.codex/sessions.',
		);
	}
	if (session.overlongLines > 0)
		warn(`Skipped ${plural(session.overlongLines, 'record')} of over ${maxLineLength / 1024 / 1024} MiB.`);

	const packet = packetOf(session);
	const file = savePacket(session.id ?? resolve(transcript), packet);
	const {kb, added} = await rememberFrom(session, {...flags, path, cwd: session.cwd ?? process.cwd()});
	if (added.length > 0) markAsWritten();
	if (flags.json) {
		printJson({version: 1, kb, added, file, tokens: estimateTokens(packet), packet});
		return;
	}
	print(packet.trimEnd());
	tell(`Saved as ${file}.`);
	tell(added.length > 0 ? `Put ${plural(added.length, 'item')} into the inbox of ${kb}.` : 'Nothing new to remember.');
}

/** It looks for a KB only when there is something to put in it. */
export async function rememberFrom(session: Session, request: KbRequest): Promise<Remembered> {
	if (session.facts.size === 0) return {kb: null, added: []};
	const kb = await agentKb({...request, mayCreate: true});
	return {kb, added: await remember(loadKb(kb, request), itemsOf(session), {cwd: request.cwd, notify: warn})};
}
