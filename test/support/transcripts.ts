import fs from 'node:fs';
import path from 'node:path';
import {scratchFolder} from './folders.ts';

const record = (type, content, extra) => ({
	type,
	sessionId: 'session-1',
	cwd: '/home/dev/proj',
	timestamp: '2026-06-01T10:00:00.000Z',
	message: {role: type, content},
	...extra,
});

/** Records as Claude Code writes them. */
export const userSays = (content, extra) => record('user', content, extra);
export const agentSays = (text, extra) => record('assistant', [{type: 'text', text}], extra);
export const agentUses = (name, file) => record('assistant', [{type: 'tool_use', name, input: {file_path: file}}]);
export const userQueues = (prompt, extra) => ({
	type: 'attachment',
	attachment: {type: 'queued_command', commandMode: 'prompt', prompt, ...extra},
});

/** A record as Codex writes it. */
export const codexEvent = payload => ({timestamp: '2026-06-01T10:00:00.000Z', type: 'event_msg', payload});

/** Writes records, or raw lines, and gives the file. */
export function writeTranscript(records) {
	const file = path.join(scratchFolder(), 'transcript.jsonl');
	fs.writeFileSync(file, records.map(line => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n'));
	return file;
}

/** Made up, and joined here so that no scanner finds it in the source. */
export const madeUpToken = ['ghp', 'Zx81LmQ4vT7nB2cK9wRd5YhJ3sPe6UaG0fXo'].join('_');
