import type {Stage} from '../pass/stage.ts';
import {frontmatter} from './frontmatter/stage.ts';
import {indexSteps} from './index/stage.ts';
import {
	compactSteps,
	conflictStep,
	inboxSteps,
	indexLineStep,
	mergeStep,
	refreshStep,
	splitSteps,
} from './judged/steps.ts';
import {look} from './look/stage.ts';
import {prune} from './prune/stage.ts';
import {relink} from './relink/stage.ts';
import {reminder} from './reminder/stage.ts';
import {scope} from './scope/stage.ts';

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
