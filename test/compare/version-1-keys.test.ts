// Users' decisions of version 1 rest on the tokeniser as it was released. If a test here fails, do not change what it
// expects: give `version-1-keys.ts` its own copy of the rule or word list as it was, and test that copy here.
import fs from 'node:fs';
import {expect, test} from 'vitest';
import {factKeyV1, hashNoteV1} from '../../source/compare/version-1-keys.ts';
import {vocabularies} from '../../source/language/languages.ts';
import {entriesOf, splitList} from '../../source/language/word-lists.ts';
import {digest} from '../../source/support/hash.ts';
import {noteOf} from '../support/notes.ts';

const released = fs.readFileSync('fixtures/formats/decision-keys-1.jsonl', 'utf8').trimEnd().split('\n');

test.each(released.map(line => JSON.parse(line)))(
	'$text has the keys that the release gave it',
	({text, note, facts}) => {
		expect(hashNoteV1(noteOf(text))).toBe(note);
		expect(noteOf(text).claims.map(claim => factKeyV1(noteOf(text), claim))).toEqual(facts);
	},
);

test('no function word has been added, removed or given another kind', () => {
	const entries = Object.entries(vocabularies).flatMap(([language, {grammar}]) =>
		Object.entries(grammar).flatMap(([kind, words]) => splitList(words).map(word => `${language} ${kind} ${word}`)),
	);
	expect(digest(...entries.sort())).toBe('6652cfd9236fa305');
});

// The abbreviations decide where a sentence ends, so the keys of version 2 rest on them too.
test.each([
	['irregularForms', 'dbf92615e6a25212'],
	['numberWords', 'ac82328faa458577'],
	['contractedVerbs', 'ab9495a5ed18d7b1'],
	['contractedEndings', '9dc3df96af002f7c'],
	['namesLikeFunctionWords', 'dfae97f8809296b9'],
	['ruleLabels', 'c5f94ee922c783ba'],
	['abbreviations', '82715cdbd425f4a7'],
])('the list %s is as it was released', (name, hash) => {
	expect(digest(...entriesOf(name).sort())).toBe(hash);
});
