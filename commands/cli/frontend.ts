import type {Frontend} from '../../source/run/options.ts';
import {embedderForPass} from './meaning.ts';
import {tell, warn} from './output.ts';
import {showActivity} from './progress-bar.ts';

export const stderrFrontend: Frontend = {
	warn,
	onNotice: tell,
	onProgress: tell,
	onActivity: showActivity,
	openEmbedder: embedderForPass,
};
