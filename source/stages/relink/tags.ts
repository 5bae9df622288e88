import {distance} from 'fastest-levenshtein';
import type {Draft} from '../../kb/draft.ts';
import {tidy} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import type {Trust} from '../../kb/layouts.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {stemOfWord} from '../../language/stems.ts';
import {anyOf} from '../../language/word-lists.ts';
import {findEntry} from '../../note/frontmatter.ts';
import {yamlList} from '../../note/yaml.ts';
import {accept, changeFields, type Offer} from '../../pass/proposal.ts';
import {compareText, groupBy, maxBy, unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';

/** A shorter tag with a letter added is another word, as `ios` is beside `io`. */
const minLettersToStem = 4;
const pluralEnding = new RegExp(`(?<=..[^su])s$(?<!${anyOf('singularsWithS')})`);

/** Folds each variant of a tag into the vocabulary's spelling, or else into the one that most notes use. */
export function foldTags(draft: Draft, today: Day, trust: Trust): Offer[] {
	const spellings = preferredSpellings(draft);
	return draft.noteFiles.flatMap((note): Offer[] => {
		const variants = note.fields.tags.filter(tag => spellings.get(tag) !== tag);
		const entry = findEntry(note.frontmatter, 'tags');
		if (variants.length === 0 || !entry || !mayRewrite(note, draft, today)) return [];
		const {splices, removes} = changeFields(note, {
			tags: yamlList(unique(note.fields.tags.map(tag => spellings.get(tag) ?? tag))),
		});
		const summary = variants.map(tag => `${tag} → ${spellings.get(tag)}`).join(', ');
		const choices = [accept('Retag', [tidy(note, splices)], {removes})] as const;
		return [
			{
				trust,
				notes: [note],
				topic: 'tags',
				summary,
				reason: 'The tag is a variant of one in the vocabulary.',
				evidence: [quote(note, entry)],
				choices,
			},
		];
	});
}

function preferredSpellings({notes, kb}: Draft): Map<string, string> {
	const uses = groupBy(
		notes.flatMap(({fields}) => fields.tags),
		tag => tag,
	);
	const {vocabulary} = kb.settings;
	const spellings = new Map<string, string>();
	for (const variants of groupBy([...uses.keys()].sort(compareText), looseForm).values()) {
		const usual = maxBy(variants, tag => (uses.get(tag)?.length ?? 0) + (tag === tag.toLowerCase() ? 0.5 : 0));
		const listed = variants.map(tag => inVocabulary(tag, vocabulary)).find(Boolean);
		for (const tag of variants) spellings.set(tag, vocabulary.includes(tag) ? tag : (listed ?? usual ?? tag));
	}
	return spellings;
}

/** An owner who lists a vocabulary wants "testing" under "tests". Without one, only spelling and number are folded. */
function inVocabulary(tag: string, vocabulary: readonly string[]): string | undefined {
	const stem = (word: string): string => stemOfWord(word.toLowerCase().replace(/[\s_-]/g, ''), 'en');
	const isSlip = (word: string): boolean =>
		tag.length >= 7 && !/\d/.test(tag + word) && distance(looseForm(word), looseForm(tag)) === 1;
	return (
		vocabulary.find(word => looseForm(word) === looseForm(tag)) ??
		vocabulary.find(word => Math.min(word.length, tag.length) >= minLettersToStem && stem(word) === stem(tag)) ??
		vocabulary.find(isSlip)
	);
}

function looseForm(tag: string): string {
	return tag
		.toLowerCase()
		.replace(/[\s_-]/g, '')
		.replace(/(?<=..)ies$/, 'y')
		.replace(pluralEnding, '');
}
