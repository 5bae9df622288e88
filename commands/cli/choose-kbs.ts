import {projectOf} from '../../source/clients/project.ts';
import {isRepository} from '../../source/kb/locate.ts';
import {shellQuote} from '../../source/support/text.ts';
import {chooseKb} from './choose-kb.ts';
import type {PassFlags} from './flags.ts';
import {tell} from './output.ts';

type Chosen<Flags> = {
	/** The folder that was given. */
	readonly root: string;
	/** Only a repository has these. */
	readonly memories?: readonly string[];
	/** With the repository as `--repo`. */
	readonly flags: Flags;
};

/** A KB, or a repository with its memory. An unattended run takes no repository. */
export async function chooseKbs<Flags extends PassFlags>(
	typed: string | undefined,
	flags: Flags,
): Promise<Chosen<Flags>> {
	const root = await chooseKb(typed, flags, {takesRepository: !flags.auto});
	if (flags.layout !== undefined || !isRepository(root)) return {root, flags};
	const {memoriesOf} = await import('../../source/clients/known-kbs.ts');
	const project = projectOf(root);
	return {root, memories: memoriesOf(project), flags: {...flags, repo: flags.repo ?? project.checkout}};
}

/** For output that is about one KB: of a repository, its first memory. The others are named. */
export async function chooseFirstKb(typed: string | undefined, given: PassFlags): Promise<Chosen<PassFlags>> {
	const {root, memories: [first = root, ...others] = [], flags} = await chooseKbs(typed, given);
	if (first !== root) tell(`The repository's memory is ${first}.`);
	for (const other of others) tell(`It has another: dream --dry-run ${shellQuote(other)}`);
	return {root: first, flags};
}
