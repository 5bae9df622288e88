import type {Binding} from '../keys/binding.ts';

/** What planning throws once the owner has stopped the calls. The review goes on with the answers that have arrived. */
export const stoppedByOwner = new Error('the calls were stopped');

/** The key that stops the calls to a model, in a review that makes any. */
export function stopBindings(calls: AbortController | undefined): Binding[] {
	if (!calls) return [];
	const help = 'stop the model, and go on without it';
	return [{keys: ['esc'], label: 'esc', hint: 'stop asking', help, run: () => calls.abort(stoppedByOwner)}];
}
