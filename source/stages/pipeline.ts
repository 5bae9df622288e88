import type {Stage} from '../pass/stage.ts';
import {compact} from './compact.ts';
import {conflict} from './conflict.ts';
import {frontmatter} from './frontmatter.ts';
import {inbox} from './inbox.ts';
import {look} from './look.ts';
import {indexSteps} from './memory-index.ts';
import {merge} from './merge.ts';
import {prune} from './prune.ts';
import {refresh} from './refresh.ts';
import {relink} from './relink.ts';
import {reminder} from './reminder.ts';
import {scope} from './scope.ts';
import {split} from './split.ts';

/** The pass, strictly in this order. */
export const pipeline: readonly Stage[] = [
	inbox,
	merge,
	conflict,
	look,
	split,
	frontmatter,
	refresh,
	compact,
	prune,
	relink,
	reminder,
	...indexSteps,
	scope,
];
