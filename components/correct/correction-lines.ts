import type {Draft} from '../../source/kb/draft.ts';
import {applyEdits} from '../../source/kb/edits.ts';
import {changesBetween} from '../../source/pass/plan.ts';
import type {Reviewed} from '../../source/stages/correct/review.ts';
import {previewLines} from '../preview/diff.ts';
import {quoteLines} from '../preview/evidence.ts';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';

/** A correction as the owner sees it: the exact change, and then what speaks for it and what would be gone. */
export function correctionLines(draft: Draft, {offer, finding, evidence}: Reviewed, width: number): Line[] {
	const quotes = evidence.flatMap(quote => quoteLines(quote, width));
	if (!offer)
		return [...wrap([span(finding.message, finding.rule === 'question' ? 'caution' : 'bad')], width), ...quotes];
	const changes = changesBetween(draft, applyEdits(draft, offer.choices[0].edits, 0).draft);
	return [...previewLines(changes, width), [], ...wrap([span(offer.reason, 'muted')], width), ...quotes];
}
