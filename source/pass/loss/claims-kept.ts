import type {Note} from '../../note/note.ts';
import {groupBy} from '../../support/collections.ts';
import {lazy, memoize, memoizeText} from '../../support/memoize.ts';
import {oneLine} from '../../support/text.ts';
import {readSentences, type Sentence, splitSentences, wordsOf} from './surface.ts';
import type {Transition, Violation} from './transition.ts';

/** What became of the sentences that a change does not keep letter for letter. */
export type ClaimFates = {
	readonly covered: number;
	readonly removed: number;
	readonly violations: readonly Violation[];
};

/** An opening that may be named by itself, such as a filler phrase or a time of day, is no longer than this. */
const maxOpening = 60;

export const sentencesOf = memoize((note: Note): Sentence[] => {
	if (!note.entry) return readSentences(note.body);
	// A title of its own keeps an entry's first heading from passing for one.
	const above = `# Entry\n\n${note.text.slice(0, note.bodyFrom)}`;
	return readSentences(above + note.body).slice(readSentences(above).length);
});

/** Every sentence is kept with the same words under the same headings, or is named as removed. */
export function checkClaims({before, after, named}: Transition): ClaimFates {
	const wordingOf = ({entry, text, body}: Note): string => (entry ? text : body);
	const wordings = new Set(after.map(wordingOf));
	const changed = before.filter(note => !wordings.has(wordingOf(note)));
	const removed = changed.filter(({text}) => named.has(text)).flatMap(note => [...note.body.matchAll(/\S.*/g)]).length;
	const rest = changed.filter(({text}) => !named.has(text));
	const fates = {covered: 0, removed, violations: [] as Violation[]};
	if (rest.length === 0) return fates;

	const namedWords = new Set([...named].flatMap(wordsIn));
	const findKept = keptFinder(before, after, namedWords);
	// A title may live on as an alias.
	const aliases = lazy(
		() => new Set(after.flatMap(({fields}) => [fields.title ?? '', ...fields.aliases].flatMap(wordsIn))),
	);
	for (const note of rest) {
		for (const sentence of sentencesOf(note)) {
			const {text, words, context} = sentence;
			const kept = findKept(sentence);
			if (kept || (context.length === 0 && aliases().has(words))) fates.covered += Number(kept?.text !== text);
			else if (namedWords.has(words) || withoutNamedOpening(sentence, namedWords).some(findKept)) fates.removed++;
			else fates.violations.push({kind: 'lost', note: note.origin, text: oneLine(text)});
		}
	}
	return fates;
}

/** A named text is cut out of its lines, so it is read both as markdown and as bare sentences. */
const wordsIn = memoizeText((text: string): readonly string[] => {
	const bare = splitSentences(text.replace(/\n[ \t>]*/g, '\n')).map(wordsOf);
	const code = readSentences(text).flatMap(({words}) => [words, oneLine(words)]);
	return [...bare, ...code];
});

function withoutNamedOpening(sentence: Sentence, named: ReadonlySet<string>): Sentence[] {
	const {text} = sentence;
	return [...text.slice(0, maxOpening).matchAll(/ /g)]
		.filter(({index}) => named.has(wordsOf(text.slice(0, index))))
		.map(({index}) => ({...sentence, words: wordsOf(text.slice(index + 1))}));
}

function keptFinder(
	before: readonly Note[],
	after: readonly Note[],
	named: ReadonlySet<string>,
): (sentence: Sentence) => Sentence | undefined {
	const kept = groupBy(after.flatMap(sentencesOf), ({words}) => words);
	const placeOf = ({step}: Sentence, context: readonly string[]): string => [step, ...context].join('\n');
	const byPlace = (isWanted: (label: string) => boolean): ((alike: Sentence[]) => Map<string, Sentence[]>) =>
		memoize(
			(alike: Sentence[]) =>
				new Map([
					...groupBy(alike, sentence => placeOf(sentence, sentence.innerContext.filter(isWanted))),
					...groupBy(alike, sentence => placeOf(sentence, sentence.context.filter(isWanted))),
				]),
		);
	const exact = byPlace(() => true);
	// A heading that is named may have gone or been reworded, so neither it nor a new one counts.
	const old = lazy(() => new Set(before.flatMap(sentencesOf).map(({words}) => words)));
	const unnamed = byPlace(label => old().has(label) && !named.has(label));
	const find = (sentence: Sentence, context: readonly string[]): Sentence | undefined => {
		const alike = kept.get(sentence.words) ?? [];
		const left = context.filter(label => !named.has(label));
		if (left.length < context.length) return unnamed(alike).get(placeOf(sentence, left))?.[0];
		const [first] = alike;
		const isUnmoved = first?.step === sentence.step && areEqual(first.context, context);
		return isUnmoved ? first : exact(alike).get(placeOf(sentence, context))?.[0];
	};
	// A named heading may also have taken words that stand elsewhere in the file, which only its place tells.
	const byStep = byPlace(() => false);
	const findInPlace = (sentence: Sentence): Sentence | undefined =>
		byStep(kept.get(sentence.words) ?? [])
			.get(placeOf(sentence, []))
			?.find(
				({context}) =>
					context.length === sentence.context.length &&
					sentence.context.every((label, depth) => named.has(label) || label === context[depth]),
			);
	return sentence => find(sentence, sentence.context) ?? find(sentence, sentence.innerContext) ?? findInPlace(sentence);
}

function areEqual(a: readonly string[], b: readonly string[]): boolean {
	return a.length === b.length && a.every((label, index) => label === b[index]);
}
