// Runs a command in a real pseudo-terminal, and keeps the screen that a terminal would show.
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';

export const dreamCommand = [process.execPath, fileURLToPath(new URL('../../dist/dream.js', import.meta.url))];

const patience = 60_000;

export function openTerminal([program, ...args], {columns, rows, env}) {
	const terminal = new xterm.Terminal({cols: columns, rows, allowProposedApi: true});
	const child = pty.spawn(program, args, {name: 'xterm-256color', cols: columns, rows, cwd: env.HOME, env});
	const ending = {status: undefined};
	let output = '';
	let parsed = 0;
	child.onData(data => {
		output += data;
		terminal.write(data, () => parsed++);
	});
	child.onExit(({exitCode}) => {
		ending.status = exitCode;
	});

	const screen = () =>
		linesOf(terminal.buffer.active)
			.map(line => line.translateToString(true))
			.join('\n');

	async function until(isMet, what) {
		for (const deadline = Date.now() + patience; !isMet(); await sleep(1))
			if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}. The screen:\n${screen()}`);
	}

	/** Waits for a whole frame that holds a text or matches a pattern, and gives it. */
	async function see(wanted) {
		const matches = text => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text));
		let checked = -1;
		const isInView = () => {
			if (checked === parsed) return false;
			checked = parsed;
			return !terminal.modes.synchronizedOutputMode && matches(screen());
		};
		await until(isInView, wanted);
		return screen();
	}

	return {
		terminal,
		screen,
		see,
		/** All that the command wrote. */
		output: () => output,
		/** What stays when the full screen has closed, with wrapped lines joined again. */
		scrollback: () =>
			linesOf(terminal.buffer.normal)
				.map((line, row, all) => (line.isWrapped ? '' : '\n') + line.translateToString(!all[row + 1]?.isWrapped))
				.join('')
				.trim(),
		/** Sends some keys as one chunk, and waits for what they should bring up. */
		press(chunk, wanted) {
			child.write(chunk);
			return wanted && see(wanted);
		},
		resize(newColumns, newRows) {
			terminal.resize(newColumns, newRows);
			child.resize(newColumns, newRows);
		},
		kill: signal => ending.status === undefined && child.kill(signal),
		/** Waits for the exit status. */
		async exit() {
			await until(() => ending.status !== undefined, 'the command to end');
			await new Promise(resolve => terminal.write('', resolve));
			return ending.status;
		},
	};
}

function linesOf(buffer) {
	return Array.from({length: buffer.length}, (_, row) => buffer.getLine(row));
}
