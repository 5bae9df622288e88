import type {Draft} from '../../kb/draft.ts';
import {setText} from '../../kb/edits.ts';
import {isSourceDocument} from '../../kb/roles.ts';
import {newStateText, parseState, setStateKey} from '../../kb/state.ts';
import {flattenScalars} from '../../note/yaml.ts';
import {accept, type Offer} from '../../pass/proposal.ts';
import type {Day} from '../../support/days.ts';
import {plural} from '../../support/text.ts';

/** Documents in `raw/` are ground truth: they are never changed, only recorded as seen. */
export function recordSourceDocuments(draft: Draft, today: Day): Offer[] {
	const {statePath, otherPaths} = draft.kb;
	const state = draft.files.get(statePath);
	const documents = [...otherPaths].filter(isSourceDocument);
	if (documents.length === 0 || state?.unwritable || draft.notes.length + draft.inbox.length === 0) return [];

	const text = state?.text ?? newStateText;
	const processed = parseState(statePath, text).processed ?? [];
	const recorded = new Set(Array.isArray(processed) ? flattenScalars(processed) : Object.keys(processed));
	const fresh = documents.filter(path => !recorded.has(path) && !recorded.has(path.slice('raw/'.length)));
	if (fresh.length === 0) return [];

	const updated = Array.isArray(processed)
		? [...processed, ...fresh]
		: {...processed, ...Object.fromEntries(fresh.map(path => [path, today]))};
	return [
		{
			trust: 'safe',
			notes: [],
			topic: 'source documents',
			summary: `record ${plural(fresh.length, 'source document')} as processed`,
			reason: `They stay as they are: ${fresh.slice(0, 5).join(', ')}${fresh.length > 5 ? ', …' : ''}.`,
			choices: [accept('Record', [setText(draft, statePath, setStateKey(text, ['processed'], updated), 'state')])],
		},
	];
}
