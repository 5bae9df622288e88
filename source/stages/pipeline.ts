import type {Stage} from '../pass/stage.ts';
import {frontmatter} from './frontmatter.ts';
import {
	compactSteps,
	conflictStep,
	inboxSteps,
	indexLineStep,
	mergeStep,
	refreshStep,
	splitSteps,
} from './judged/steps.ts';
import {look} from './look.ts';
import {indexSteps} from './memory-index.ts';
import {prune} from './prune.ts';
import {relink} from './relink.ts';
import {reminder} from './reminder.ts';
import {scope} from './scope.ts';

/** The pass, strictly in this order. */
export const pipeline: readonly Stage[] = [
	...inboxSteps,
	mergeStep,
	conflictStep,
	look,
	...splitSteps,
	frontmatter,
	refreshStep,
	...compactSteps,
	prune,
	relink,
	reminder,
	...indexSteps,
	indexLineStep,
	scope,
];
