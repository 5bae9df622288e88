import type {DreamError} from '../../source/support/errors.ts';

/** An error's message and its hint, as running text. */
export function sentencesOf({message, hint = ''}: Pick<DreamError, 'message' | 'hint'>): string {
	return `${message}${/[.?]$/.test(message) ? '' : '.'} ${hint}`.trim();
}
