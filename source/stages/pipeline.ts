import type {Stage} from '../pass/stage.ts';
import {compact} from './compact/stage.ts';
import {conflict} from './conflict/stage.ts';
import {correct} from './correct/stage.ts';
import {frontmatter} from './frontmatter/stage.ts';
import {inbox} from './inbox/stage.ts';
import {index} from './index/stage.ts';
import {look} from './look/stage.ts';
import {merge} from './merge/stage.ts';
import {prune} from './prune/stage.ts';
import {refresh} from './refresh/stage.ts';
import {relink} from './relink/stage.ts';
import {reminder} from './reminder/stage.ts';
import {scope} from './scope/stage.ts';
import {split} from './split/stage.ts';

/** The pass, strictly in this order. */
export const pipeline: readonly Stage[] = [
	inbox,
	correct,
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
	index,
	scope,
];
