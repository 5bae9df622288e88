import {locateKb} from '../../source/kb/locate.ts';
import {givenKb} from '../../source/run/given-kb.ts';
import type {KbFlags, PassFlags} from './flags.ts';

type ChoiceFlags = KbFlags & Pick<PassFlags, 'auto' | 'plain'>;

/** The KB's real path: from the argument, `--scope` or `$KB_DIR`, else by asking. */
export async function chooseKb(
	typed: string | undefined,
	flags: ChoiceFlags,
	{takesRepository = false} = {},
): Promise<string> {
	const path = (await givenKb(typed, flags)) ?? (await (await import('./ask-for-kb.ts')).askForKb(flags));
	return locateKb(path, {isForced: flags.layout !== undefined, takesRepository});
}
