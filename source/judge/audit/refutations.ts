import type {StaleReference} from '../../repository/stale-references.ts';
import {firstThatFit, groupBy, sumBy, unique} from '../../support/collections.ts';
import {estimateTokens} from '../../support/text.ts';
import type {Part} from './parts.ts';

/** Gives each part what the repository refutes of its text, as far as that fits in `maxTokens`. */
export function withRefutations(parts: readonly Part[], stale: readonly StaleReference[], maxTokens: number): Part[] {
	const byFile = groupBy(stale, ({note}) => note.origin);
	return parts.map(part => {
		// By its words, since an earlier stage may have moved them.
		const all = part.excerpts.flatMap(({file, from, to}) =>
			(byFile.get(file.origin) ?? [])
				.filter(({reference}) => file.text.slice(from, to).includes(reference.text))
				.map(({message}) => `${file.origin}: ${message}`),
		);
		const refuted = firstThatFit(unique(all), maxTokens, estimateTokens);
		return {...part, refuted, tokens: part.tokens + sumBy(refuted, estimateTokens)};
	});
}
