import {CommanderError} from 'commander';
import {DreamError, describeCause, exitStatus} from '../../source/support/errors.ts';
import {tuneEngine} from './engine.ts';
import {createProgram} from './program.ts';
import {handleStreamErrors} from './streams.ts';

tuneEngine();

// chalk does not know this convention by itself.
if (process.env.NO_COLOR) process.env.FORCE_COLOR = '0';

// Exiting, rather than dying of the signal, runs the handlers that release locks and restore the terminal.
for (const [signal, status] of [
	['SIGINT', exitStatus.interrupted],
	['SIGTERM', 143],
	['SIGHUP', 129],
] as const) {
	process.on(signal, () => process.exit(status));
}

handleStreamErrors();

try {
	await createProgram().parseAsync();
} catch (error) {
	process.exitCode = await report(error);
}

async function report(error: unknown): Promise<number> {
	if (error instanceof CommanderError) return error.exitCode === 0 ? exitStatus.done : exitStatus.usage;
	const {tell} = await import('./output.ts');
	if (error instanceof DreamError) {
		tell(`dream: ${error.message}${/[.?]$/.test(error.message) ? '' : '.'}${error.hint ? `\n${error.hint}` : ''}`);
		return error.status;
	}
	const file = error instanceof Error && 'path' in error ? `${error.path}: ` : '';
	tell(
		process.env.DREAM_DEBUG && error instanceof Error
			? String(error.stack)
			: `dream: ${file}${describeCause(error)}.\nSet DREAM_DEBUG=1 to see where it happened.`,
	);
	return exitStatus.failed;
}
