// Users' decisions of version 1 rest on the tokeniser as it was released. If a test here fails, do not change what it
// expects: give `version-1-keys.ts` its own copy of the rule or word list as it was, and test that copy here.
import fs from 'node:fs';
import {expect, test} from 'vitest';
import {statementsOf} from '../../source/compare/statements.ts';
import {factKeyV1, hashNoteV1} from '../../source/compare/version-1-keys.ts';
import {grammars} from '../../source/language/grammars.ts';
import {digest} from '../../source/support/hash.ts';
import {noteOf} from '../support/notes.ts';

const released = fs.readFileSync('fixtures/formats/decision-keys-1.jsonl', 'utf8').trimEnd().split('\n');

test.each(released.map(line => JSON.parse(line)))(
	'$text has the keys that the release gave it',
	({text, note, facts}) => {
		expect(hashNoteV1(noteOf(text))).toBe(note);
		expect(statementsOf(noteOf(text)).map(factKeyV1)).toEqual(facts);
	},
);

test('no function word has been added, removed or given another kind', () => {
	const entries = Object.entries(grammars).flatMap(([language, grammar]) =>
		Object.entries(grammar).flatMap(([kind, words]) => words.split(' ').map(word => `${language} ${kind} ${word}`)),
	);
	expect(digest(...entries.sort())).toBe('6652cfd9236fa305');
});
