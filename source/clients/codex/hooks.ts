import path from 'node:path';
import {shellQuote} from '../../support/text.ts';
import type {SettingsFile} from '../install/client.ts';
import {editHooks, type HookEvent} from '../install/hooks.ts';
import {JsonText} from '../install/json-text.ts';
import type {Invocation} from '../invocation.ts';
import {codexHooksPath} from './folders.ts';

/** `timeout` is in seconds, and the limit of context in tokens of four bytes. */
const limits: Readonly<Record<HookEvent, object>> = {
	PreCompact: {timeout: 30},
	// A packet has under 10,000 characters of up to three bytes, and Codex's default would cut one in Chinese.
	SessionStart: {timeout: 10, additionalContextLimit: 7500},
	// The most that Codex allows. The hook only starts the work.
	SessionEnd: {timeout: 3},
};

export function hooksFile(): SettingsFile {
	return {
		path: codexHooksPath(),
		blank: '{}\n',
		edit(text, setup, owned) {
			const json = new JsonText(text);
			editHooks(json, setup, handlerOf, owned);
			return json.text;
		},
	};
}

function handlerOf(event: HookEvent, [program, ...args]: Invocation): object {
	// On Windows Codex runs the line in PowerShell, which takes a quoted path at its start for a string.
	const name = process.platform === 'win32' ? path.parse(program).name : program;
	return {type: 'command', command: [name, ...args].map(shellQuote).join(' '), ...limits[event]};
}
