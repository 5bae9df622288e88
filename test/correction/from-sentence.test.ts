import {expect, test} from 'vitest';
import {holdsFact} from '../../source/correction/from-sentence.ts';
import {loadKb} from '../../source/kb/load.ts';
import {itemsForSentence} from '../../source/stages/correct/review.ts';
import {jenkinsKb} from '../support/corrections.ts';
import {claudeNote, today, writeFolder} from '../support/folders.ts';

const ticked = (files, sentence) =>
	itemsForSentence(loadKb(writeFolder(files)), sentence, today).flatMap(({isTicked, correction}) =>
		isTicked ? correction.edits[0].text : [],
	);

test.each([
	'Releases are cut on Buildkite.',
	'Releases are cut on Buildkite, not on Jenkins.',
	'Releases moved from Jenkins to Buildkite.',
	'We cut releases on Buildkite instead of Jenkins.',
])('"%s" has a replacement ready for the body, the description and the index line', sentence => {
	expect(ticked(jenkinsKb, sentence).sort()).toEqual([
		'Releases are cut on Buildkite.',
		'Releases run on Buildkite',
		'[Release](release.md) — The Buildkite job cuts releases',
	]);
});

test.each([
	['The request timeout is 30 seconds.', 'The request timeout is 60 seconds.', 'The request timeout is 60 seconds.'],
	['Builds run on Jenkins, and must be green.', 'Builds run on Drone.', 'Builds run on Drone, and must be green.'],
	['Install packages with npm.', 'Install packages with pnpm, not npm.', 'Install packages with pnpm.'],
	['Die Sicherung läuft um 02:00 Uhr.', 'Die Sicherung läuft um 04:00 Uhr.', 'Die Sicherung läuft um 04:00 Uhr.'],
	[
		'Builds use [Jenkins](Jenkins) on `jenkins-large`.',
		'Builds moved from Jenkins to Drone.',
		'Builds use [Drone](Jenkins) on `jenkins-large`.',
	],
])('%j is corrected by %j', (body, sentence, expected) => {
	expect(ticked(claudeNote('a', body), sentence)).toEqual([expected]);
});

test.each([
	['Builds were on Jenkins until May.', 'Builds moved from Jenkins to Drone.'],
	['In staging, the request timeout is 30 seconds.', 'In production, the request timeout is 60 seconds.'],
	['We deploy on Fridays.', 'We do not deploy on Fridays.'],
	['The office has 30 desks.', 'The request timeout is 60 seconds, not 30.'],
])('nothing in %j starts ticked for %j', (body, sentence) => {
	expect(ticked(claudeNote('a', body), sentence)).toEqual([]);
});

test('a fact is held only by a note that says it', () => {
	const draft = loadKb(writeFolder(jenkinsKb));
	const sentences = ['Lunch is at noon.', 'Lunch is not at noon.', 'Releases are cut on Buildkite.'];
	expect(sentences.map(sentence => holdsFact(draft, sentence))).toEqual([true, false, false]);
});
