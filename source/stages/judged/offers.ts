// One module, so that a run with a judge loads one file.

export {hearRulings} from '../../judge/survey/survey.ts';
export {offerShorter, sparingQuotes} from '../compact/judged.ts';
export {withConflicts} from '../conflict/judged.ts';
export {offerDrops} from '../inbox/judged.ts';
export {offerLessons} from '../inbox/judged-episodes.ts';
export {offerIndexLines} from '../index/judged.ts';
export {withMerges} from '../merge/judged.ts';
export {withRefreshes} from '../refresh/judged.ts';
export {offerSplits} from '../split/judged.ts';
