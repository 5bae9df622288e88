import {readUserConfig} from '../source/kb/user-config.ts';
import {briefOf} from '../source/recall/brief.ts';
import {givenKb} from '../source/run/given-kb.ts';
import {readKb} from '../source/run/read-kb.ts';
import {chooseKb} from './cli/choose-kb.ts';
import type {KbFlags} from './cli/flags.ts';
import {warn} from './cli/output.ts';
import {printPack} from './cli/print-pack.ts';

type BriefFlags = KbFlags & {readonly budget: number};

/** `dream brief`: the user's preferences, from the given or the global KB. */
export async function brief(path: string | undefined, {scope, ...flags}: BriefFlags): Promise<void> {
	const named = (await givenKb(path, {scope})) ?? readUserConfig().global;
	printPack(briefOf((await readKb(await chooseKb(named, flags), flags, warn)).notes, flags.budget));
}
