import type {Note} from '../../source/note/note.ts';
import {maskSecrets, redactionMark} from '../../source/secrets/secrets.ts';
import {memoize} from '../../source/support/memoize.ts';

/** A note to take apart for the screen. A secret can span lines or sentences, so it is masked while the text is whole. */
export const masked = memoize((note: Note): Note => {
	const text = maskSecrets(note.text);
	return text === note.text ? note : note.with({text});
});

/** For masked text whose secret is still in the file, where the redaction mark would say that it is gone. */
export function asHidden(text: string): string {
	return text.replaceAll(redactionMark, '••••••••');
}
