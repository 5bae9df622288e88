import {createInterface, type Interface} from 'node:readline';
import {safe} from './output.ts';

/** Reads answers a line at a time, from a terminal or a pipe. */
export class Prompter {
	#reader?: Interface;
	#lines?: AsyncIterator<string>;

	/** The next line, trimmed and in lower case, or nothing at the end of input. */
	async ask(question: string, stream?: NodeJS.WriteStream): Promise<string | undefined> {
		return (await this.askForText(question, stream))?.toLowerCase();
	}

	async askForText(question: string, stream: NodeJS.WriteStream = process.stderr): Promise<string | undefined> {
		// Ink lets go of the terminal when it closes, and the process would then end without waiting for the answer.
		if (process.stdin.isTTY) process.stdin.ref();
		this.#reader ??= createInterface({input: process.stdin, terminal: false});
		this.#lines ??= this.#reader[Symbol.asyncIterator]();
		// A terminal echoes the answer and its line break. A pipe does not.
		const isEchoed = process.stdin.isTTY && stream.isTTY;
		if (question !== '') stream.write(`${safe(question)}${isEchoed ? ' ' : '\n'}`);
		const {done, value} = await this.#lines.next();
		if (done && isEchoed) stream.write('\n');
		return done ? undefined : value.trim();
	}

	/** An empty line takes the default. The end of input, or anything but a yes, is no. */
	async confirm(question: string, byDefault: boolean, stream?: NodeJS.WriteStream): Promise<boolean> {
		const answer = await this.ask(question, stream);
		return answer === '' ? byDefault : answer === 'y' || answer === 'yes';
	}

	close(): void {
		this.#reader?.close();
	}
}

export async function withPrompter<Result>(use: (prompter: Prompter) => Promise<Result>): Promise<Result> {
	const prompter = new Prompter();
	try {
		return await use(prompter);
	} finally {
		prompter.close();
	}
}
