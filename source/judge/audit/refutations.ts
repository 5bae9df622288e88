import type {StaleReference} from '../../repository/stale-references.ts';
import {groupBy, sumBy, unique} from '../../support/collections.ts';
import {estimateTokens} from '../../support/text.ts';
import type {Part} from './parts.ts';

export const refutationRules = `The question may have "refutedByRepository": references that the code's git history proves stale. Take each as true, and correct the statements that rest on it, such as a step that waits for a pull request that has merged. Leave a new path, line number or commit out of your text, since the owner is offered those apart.`;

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
		let room = maxTokens;
		const refuted = unique(all).filter(line => {
			room -= estimateTokens(line);
			return room >= 0;
		});
		return {...part, refuted, tokens: part.tokens + sumBy(refuted, estimateTokens)};
	});
}
