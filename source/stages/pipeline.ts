import type {Stage} from '../pass/stage.ts';
import {conflict} from './conflict.ts';
import {look} from './look.ts';
import {indexSteps} from './memory-index.ts';
import {merge} from './merge.ts';
import {prune} from './prune.ts';
import {relink} from './relink.ts';
import {reminder} from './reminder.ts';

/** The pass, strictly in this order. */
export const pipeline: readonly Stage[] = [merge, conflict, look, prune, relink, reminder, ...indexSteps];
