import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {digest} from '../support/hash.ts';

/** It holds until the quoted text changes. A message may count days, so it is part of the key only where nothing is quoted. */
export function dismissalOf({rule, notes, message, evidence}: Finding): Decision {
	const texts = evidence.length > 0 ? evidence.map(({text}) => text) : [message.replace(/\d+/g, '')];
	return {kind: 'dismissed', key: digest('finding', rule, ...notes, ...texts)};
}

export function isDismissed(
	finding: Finding,
	{before, dismissals}: {before: Draft; dismissals: readonly Decision[]},
): boolean {
	if (before.kb.decisions.isEmpty && dismissals.length === 0) return false;
	const {kind, key} = dismissalOf(finding);
	return before.kb.decisions.has(kind, key) || dismissals.some(each => each.key === key);
}
