import {setTimeout as sleep} from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import {onTestFinished} from 'vitest';
import {entry} from './run-dream.ts';

export const keys = {
	up: '\x1b[A',
	down: '\x1b[B',
	right: '\x1b[C',
	left: '\x1b[D',
	enter: '\r',
	esc: '\x1b',
	tab: '\t',
	ctrlC: '\x03',
};

/**
 * Runs the built command in a real pseudo-terminal, and keeps the screen that a terminal would show. `shell` is a
 * script to run it from, as `"$@"`.
 */
export function inTerminal(args, {columns = 80, rows = 24, env = {}, shell} = {}) {
	const terminal = new xterm.Terminal({cols: columns, rows, allowProposedApi: true});
	const command = [process.execPath, entry, ...args];
	const [program, ...rest] = shell ? ['sh', '-c', shell, 'sh', ...command] : command;
	const {CI: _, NO_COLOR: __, ...inherited} = process.env;
	const child = pty.spawn(program, rest, {
		name: 'xterm-256color',
		cols: columns,
		rows,
		cwd: process.env.HOME,
		env: {...inherited, ...env},
	});

	let output = '';
	let status: number | undefined;
	child.onData(data => {
		output += data;
		terminal.write(data);
	});
	child.onExit(({exitCode}) => {
		status = exitCode;
	});
	onTestFinished(() => status === undefined && child.kill('SIGKILL'));

	const linesOf = buffer => Array.from({length: buffer.length}, (_, row) => buffer.getLine(row));
	const screen = () =>
		linesOf(terminal.buffer.active)
			.map(line => line.translateToString(true))
			.join('\n');
	/** What stays when the full screen has closed, with wrapped lines joined again. */
	const scrollback = () =>
		linesOf(terminal.buffer.normal)
			.map((line, row, all) => (line.isWrapped ? '' : '\n') + line.translateToString(!all[row + 1]?.isWrapped))
			.join('')
			.trim();

	async function until(isMet, what) {
		for (const deadline = Date.now() + 60_000; !isMet(); await sleep(10))
			if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}. The screen:\n${screen()}`);
	}

	/** Waits for a whole frame that holds a text or matches a pattern, and gives it. */
	async function see(wanted) {
		const isWhole = () => !terminal.modes.synchronizedOutputMode;
		await until(
			() => isWhole() && (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen())),
			wanted,
		);
		return screen();
	}

	return {
		terminal,
		screen,
		scrollback,
		see,
		/** Every byte that the command wrote. */
		output: () => output,
		/** Sends some keys as one chunk, and waits for what they should bring up. */
		press(chunk, wanted) {
			child.write(chunk);
			return wanted && see(wanted);
		},
		resize(newColumns, newRows) {
			terminal.resize(newColumns, newRows);
			child.resize(newColumns, newRows);
		},
		async exit() {
			await until(() => status !== undefined, 'the command to end');
			await new Promise(resolve => terminal.write('', resolve));
			return status;
		},
	};
}
