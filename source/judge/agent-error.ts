import {DreamError} from '../support/errors.ts';

/** The agent failed or timed out. Planning again goes on without it, with the answers that came before. */
export class AgentError extends DreamError {
	constructor(message: string, nextStep: string) {
		super(message, {hint: `Nothing was changed, and the answers so far are kept. ${nextStep}`});
	}
}
