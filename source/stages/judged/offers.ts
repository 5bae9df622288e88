// One module, so that a run with a judge loads one file.
export {withConflicts} from './conflicts.ts';
export {hearRulings} from './docket.ts';
export {offerLessons} from './episodes.ts';
export {offerIndexLines} from './index-lines.ts';
export {withMerges} from './merges.ts';
export {offerDrops} from './passing-items.ts';
export {withRefreshes} from './refreshes.ts';
export {offerShorter, sparingQuotes} from './shortening.ts';
export {offerSplits} from './splits.ts';
