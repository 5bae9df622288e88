import type {Progress} from '../../source/meaning/progress.ts';

const width = 20;
/** A job that is over sooner than this needs no bar. */
const quietMilliseconds = 300;

let isDrawn = false;

// Ctrl+C would leave the line standing before the shell's prompt.
process.on('exit', eraseProgressBar);

/** A bar on stderr that erases itself at the end. Away from a terminal it draws nothing. */
export function progressBar(label: string): Progress {
	let started: number | undefined;
	let shown = '';
	return (done, total) => {
		if (done >= total) {
			started = undefined;
			eraseProgressBar();
			return;
		}
		started ??= performance.now();
		const bar = '█'.repeat(Math.floor((width * done) / total)).padEnd(width, '░');
		const line = `${label} ${bar} ${Math.floor((100 * done) / total)}%`;
		if (line === shown || performance.now() - started < quietMilliseconds) return;
		shown = line;
		draw(line);
	};
}

/** The same for work whose length is not known. It is measured from the start of the process, and ends with no text. */
export function showActivity(text: string | undefined): void {
	if (text === undefined) eraseProgressBar();
	else if (performance.now() > 2 * quietMilliseconds) draw(`${text}…`);
}

function draw(line: string): void {
	if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
	process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
	isDrawn = true;
}

/** For a job that failed half way, or a line that must be told meanwhile. */
export function eraseProgressBar(): void {
	if (isDrawn) process.stderr.write('\r\x1b[K');
	isDrawn = false;
}
