import type {Draft} from '../../kb/draft.ts';
import type {Day} from '../../support/days.ts';
import {readCapture} from './capture.ts';
import {isTextCapture, itemsOf} from './items.ts';
import {type Placed, placeItems} from './place-items.ts';

/** The items that a model may judge. A file with frontmatter was made to be kept, and a forgotten fact is never sent. */
export function capturesIn(draft: Draft, today: Day): Placed[] {
	const files = draft.inbox.filter(file => isTextCapture(file) && !file.unwritable && !file.frontmatter);
	const captures = files.flatMap(file =>
		itemsOf(file).flatMap(item => (item.kind === 'text' ? readCapture(file, item, today) : [])),
	);
	if (captures.length === 0) return [];
	return placeItems(draft, captures, today).filter(
		({kind}) => kind === 'new' || kind === 'join' || kind === 'transient',
	);
}
