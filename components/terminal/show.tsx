import {render} from 'ink';
import type {ReactNode} from 'react';
import {exitStatus} from '../../source/support/errors.ts';
import {Keyboard} from '../keys/Keyboard.tsx';
import {FullScreen} from './full-screen.ts';

type Controls<Result> = {
	readonly finish: (result: Result) => void;
	readonly fail: (error: unknown) => void;
	readonly lend: FullScreen['lend'];
};

/** Shows a screen until it finishes. However that happens, the terminal is left as it was found. */
export async function show<Result>(screenWith: (controls: Controls<Result>) => ReactNode): Promise<Result> {
	const screen = new FullScreen();
	let app: ReturnType<typeof render> | undefined;
	// Raw mode turns these two signals into keys. Exiting also ends pending work and releases any lock.
	const interrupt = (): never => process.exit(exitStatus.interrupted);
	const suspend = (): void => {
		if (process.platform !== 'win32') screen.lend(() => process.kill(0, 'SIGTSTP'));
	};

	screen.open();
	try {
		return await new Promise<Result>((finish, fail) => {
			app = render(
				<Keyboard onInterrupt={interrupt} onSuspend={suspend}>
					{screenWith({finish, fail, lend: screen.lend})}
				</Keyboard>,
				{
					// Ink asks for a terminal's stream, and uses no more of one than this has.
					stdout: screen as unknown as NodeJS.WriteStream,
					// This is what makes Ink write whole frames and nothing else.
					debug: true,
					exitOnCtrlC: false,
					patchConsole: false,
					isScreenReaderEnabled: false,
				},
			);
			app.waitUntilExit().catch(fail);
		});
	} finally {
		app?.unmount();
		screen.close();
	}
}
