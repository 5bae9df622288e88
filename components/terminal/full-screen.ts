import {Writable} from 'node:stream';

// The alternate screen leaves the scrollback alone. With wrapping off, a character that the terminal draws wider than
// it was measured cannot push the frame down.
const enter = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const leave = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const [beginUpdate, endUpdate] = ['\x1b[?2026h', '\x1b[?2026l'];

/**
 * The stream that Ink draws on. Each write is a whole frame, of which only the changed rows reach the terminal.
 * Ink's own painter erases every row for every frame, wipes the scrollback when a frame is tall, and is mute under `CI`.
 */
export class FullScreen extends Writable {
	readonly #terminal = process.stdout;
	#frame: readonly string[] = [];
	/** What the terminal shows, or nothing while the screen is closed. */
	#shown: string[] | undefined;

	constructor() {
		super({decodeStrings: false});
	}

	/** A terminal that nobody has sized reports 0. */
	get columns(): number {
		return this.#terminal.columns || 80;
	}

	get rows(): number {
		return this.#terminal.rows || 24;
	}

	open(): void {
		this.#shown = [];
		this.#terminal.write(enter);
		this.#terminal.on('resize', this.#resized);
		process.on('exit', this.close);
		this.#paint();
	}

	readonly close = (): void => {
		if (!this.#shown) return;
		this.#shown = undefined;
		this.#terminal.write(leave);
		this.#terminal.off('resize', this.#resized);
		process.off('exit', this.close);
	};

	/** Hands the terminal, as it was found, to something that blocks until it is done with it. */
	readonly lend = <Result>(use: () => Result): Result => {
		this.close();
		process.stdin.setRawMode(false);
		try {
			return use();
		} finally {
			process.stdin.setRawMode(true);
			this.open();
		}
	};

	override _write(frame: string, _encoding: string, done: () => void): void {
		if (frame !== '') this.#frame = frame.split('\n');
		this.#paint();
		done();
	}

	readonly #resized = (): void => {
		this.#shown = [];
		this.emit('resize');
		this.#paint();
	};

	#paint(): void {
		if (!this.#shown) return;
		let update = '';
		for (let row = 0; row < this.rows; row++) {
			const line = this.#frame[row] ?? '';
			if (line !== this.#shown[row]) update += `\x1b[${row + 1};1H\x1b[2K${line}`;
			this.#shown[row] = line;
		}
		if (update !== '') this.#terminal.write(beginUpdate + update + endUpdate);
	}
}
