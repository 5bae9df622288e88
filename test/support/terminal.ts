import {onTestFinished} from 'vitest';
import {dreamCommand, openTerminal} from '../../scripts/terminal/open.mjs';

export const keys = {up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', enter: '\r', esc: '\x1b', tab: '\t', ctrlC: '\x03'};

/** Runs the built command in a real pseudo-terminal. `shell` is a script to run it from, as `"$@"`. */
export function inTerminal(args, {columns = 80, rows = 24, env = {}, shell} = {}) {
	const {CI: _ci, NO_COLOR: _noColour, ...inherited} = process.env;
	const command = [...(shell ? ['sh', '-c', shell, 'sh'] : []), ...dreamCommand, ...args];
	const session = openTerminal(command, {columns, rows, env: {...inherited, ...env}});
	onTestFinished(() => void session.kill('SIGKILL'));
	return session;
}
