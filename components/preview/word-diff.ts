import {diffWordsWithSpace} from 'diff';
import {sumBy} from '../../source/support/collections.ts';
import {type Line, span} from '../text/line.ts';

/** Lines that share less than this are shown as one removed and another added. */
const minShared = 0.4;

/** Past these, pairing words costs more than it tells. */
const [maxEdits, maxLines, lookAhead] = [200, 200, 4];

/** Marks the changed words in a run of removed lines and the added lines that follow it, wherever two are alike. */
export function markChangedWords(
	removed: readonly string[],
	added: readonly string[],
): {removed: Line[]; added: Line[]} {
	const marked = {
		removed: removed.map((text): Line => [span(text, 'bad')]),
		added: added.map((text): Line => [span(text, 'good')]),
	};
	let unpaired = 0;
	for (const [index, old] of removed.slice(0, maxLines).entries()) {
		for (const [offset, text] of added.slice(unpaired, unpaired + lookAhead).entries()) {
			const pair = compareWords(old, text);
			if (!pair) continue;
			[marked.removed[index], marked.added[unpaired + offset]] = pair;
			unpaired += offset + 1;
			break;
		}
	}
	return marked;
}

function compareWords(old: string, text: string): [Line, Line] | undefined {
	const parts = diffWordsWithSpace(old, text, {maxEditLength: maxEdits});
	const shared = sumBy(parts ?? [], ({added, removed, value}) => (added || removed ? 0 : value.trim().length));
	if (!parts || shared === 0 || shared < minShared * Math.min(old.length, text.length)) return undefined;

	const sideOf = (other: 'added' | 'removed'): Line => {
		const runs: {text: string; isChanged: boolean}[] = [];
		const own = parts.filter(part => !part[other]);
		for (const [index, {value, added, removed}] of own.entries()) {
			const last = runs.at(-1);
			const next = own[index + 1];
			// A space between two changed words belongs to the change.
			const isBridge = value === ' ' && last?.isChanged === true && next !== undefined && (next.added || next.removed);
			const isChanged = added || removed || isBridge;
			if (last?.isChanged === isChanged) last.text += value;
			else runs.push({text: value, isChanged});
		}
		const [plain, emphasis] =
			other === 'added' ? (['bad', 'removedWords'] as const) : (['good', 'addedWords'] as const);
		return runs.map(({text, isChanged}) => span(text, isChanged && text.trim() ? emphasis : plain));
	};
	return [sideOf('added'), sideOf('removed')];
}
