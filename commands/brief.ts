import {readUserConfig} from '../source/kb/user-config.ts';
import {briefOf} from '../source/recall/brief.ts';
import {readKb} from '../source/run/open-pass.ts';
import {chooseKb, givenKb} from './cli/choose-kb.ts';
import type {KbFlags} from './cli/flags.ts';
import {printPack} from './cli/print-pack.ts';

type BriefFlags = KbFlags & {readonly budget: number};

/** `dream brief`: the user's preferences, from the given or the global KB. */
export async function brief(path: string | undefined, {scope, ...flags}: BriefFlags): Promise<void> {
	const named = (await givenKb(path, {scope})) ?? readUserConfig().global;
	printPack(briefOf((await readKb(await chooseKb(named, flags), flags)).notes, flags.budget));
}
