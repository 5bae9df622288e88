import type {Frontend} from '../../source/run/options.ts';
import {embedderForPass} from './meaning.ts';
import {tell, warn} from './output.ts';

export const stderrFrontend: Frontend = {warn, onNotice: tell, onProgress: tell, openEmbedder: embedderForPass};
