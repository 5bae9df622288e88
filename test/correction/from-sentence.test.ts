import {expect, test} from 'vitest';
import {holdsFact, suggestCorrections} from '../../source/correction/from-sentence.ts';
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
		'Builds use [Jenkins](jenkins.md) on `jenkins-large`.',
		'Builds moved from Jenkins to Drone.',
		'Builds use [Drone](jenkins.md) on `jenkins-large`.',
	],
	['Tests run with jest.', 'Tests run with vitest now, not jest.', 'Tests run with vitest.'],
	['Tests run with jest.', 'Tests run with vitest today, not jest.', 'Tests run with vitest.'],
	['Tests run with jest.', 'Tests run with vitest these days, not jest anymore.', 'Tests run with vitest.'],
	['Tests run with jest.', 'Tests run with vitest now.', 'Tests run with vitest.'],
	['Jest runs the tests.', 'Vitest runs the tests, not Jest.', 'Vitest runs the tests.'],
	['Merge PRs with `--squash`.', 'PRs are merged with rebase now, not squash.', 'Merge PRs with `--rebase`.'],
	['Wir testen mit jest.', 'Wir testen mit vitest jetzt, nicht jest.', 'Wir testen mit vitest.'],
	[
		'Los tests se ejecutan con jest.',
		'Los tests se ejecutan con vitest ahora, no jest.',
		'Los tests se ejecutan con vitest.',
	],
	['Тесты идут через jest.', 'Тесты идут через vitest теперь, а не jest.', 'Тесты идут через vitest.'],
	['Our bank is Bank of the West.', 'Our bank is Chase, not Bank of the West.', 'Our bank is Chase.'],
	['- billing: Node 18', 'Billing runs on Node 22, not Node 18.', 'billing: Node 22'],
	['Tom is away. Maria is the on-call lead.', 'Ivo is the on-call lead now, not Maria.', 'Ivo is the on-call lead.'],
	['Use npm for installs.', 'Use pnpm for installs, not npm.', 'Use pnpm for installs.'],
	['We indent with tabs.', 'We indent with spaces now, not tabs.', 'We indent with spaces.'],
	['Builds run on Jenkins.', 'Builds run on Drone since May, not Jenkins.', 'Builds run on Drone.'],
	['The app needs Python 3.9.', 'The app needs Python 3.12, not 3.9.', 'The app needs Python 3.12.'],
	['The app needs Node 18.', 'The app moved from 18 to Node 22.', 'The app needs Node 22.'],
	['We deploy with Docker Compose.', 'We deploy with Docker Swarm, not Compose.', 'We deploy with Docker Swarm.'],
	['The timeout is 30 seconds.', 'The timeout is 2 minutes, not 30 seconds.', 'The timeout is 2 minutes.'],
	['The request timeout is 30 seconds.', 'The timeout is 60 seconds, not 30.', 'The request timeout is 60 seconds.'],
	['The number of workers is 10.', 'The number of workers is 16 instead of 10.', 'The number of workers is 16.'],
	[
		'The pool has 10 workers and a queue of 10 jobs.',
		'The pool has 16 workers, not 10.',
		'The pool has 16 workers and a queue of 10 jobs.',
	],
	[
		'Ship with `/next-issue-ship`.',
		'Ship with /workflow:ship-issue, not /next-issue-ship.',
		'Ship with `/workflow:ship-issue`.',
	],
	['Ship with `/next-issue-ship`.', 'Ship with /workflow:ship-issue.', 'Ship with `/workflow:ship-issue`.'],
	[
		'Start it with docker-compose.',
		'Start it with podman-kube-play, not docker-compose.',
		'Start it with podman-kube-play.',
	],
	['The limit is 10,000 rows.', 'The limit is 50,000 rows.', 'The limit is 50,000 rows.'],
	['The rent is $1,200 a month.', 'The rent is $1,350 a month.', 'The rent is $1,350 a month.'],
	['Die Miete ist 880,50 Euro im Monat.', 'Die Miete ist 920,75 Euro im Monat.', 'Die Miete ist 920,75 Euro im Monat.'],
	['The shop is open from 9 to 18.', 'The shop is open from 9 to 17.', 'The shop is open from 9 to 17.'],
	[
		'# Billing\n\nThe service runs on Node 18.',
		'The billing service runs on Node 22, not 18.',
		'The service runs on Node 22.',
	],
])('%j is corrected by %j', (body, sentence, expected) => {
	expect(ticked(claudeNote('a', body), sentence)).toEqual([expected]);
});

test.each([
	['Builds were on Jenkins until May.', 'Builds moved from Jenkins to Drone.'],
	['In staging, the request timeout is 30 seconds.', 'In production, the request timeout is 60 seconds.'],
	['We deploy on Fridays.', 'We do not deploy on Fridays.'],
	['The office has 30 desks.', 'The request timeout is 60 seconds, not 30.'],
	['Tests run with jest.', 'Tests run with vitest going forward, not jest.'],
	['Use pnpm or npm.', 'Use pnpm for installs, not npm.'],
	['We deploy with Docker.', 'We deploy to Vercel without Docker.'],
	['Unit tests run with jest.', 'Unit tests never run with jest.'],
	['We test on Postgres 9.3 9.4 9.5.', 'We test on Postgres 16, not 9.4.'],
	['Builds run on Travis and Jenkins.', 'Builds run on Drone, not Jenkins.'],
	['The pool has 8 workers and 10 jobs.', 'The pool has 16 workers, not 10.'],
	['The timeout is 30 seconds.', 'The timeout is 2 minutes, not 30.'],
	['See [builds on Jenkins](https://jenkins.example.com/builds).', 'Builds run on Drone, not Jenkins.'],
	['# Search\n\nThe service runs on Node 18.', 'The billing service runs on Node 22, not 18.'],
	['# Anna and Ben\n\nBen takes 5 mg daily.', 'Anna takes 10 mg daily, not 5.'],
])('nothing in %j starts ticked for %j', (body, sentence) => {
	expect(ticked(claudeNote('a', body), sentence)).toEqual([]);
});

test.each([
	[
		'The billing service runs on Node 18.',
		'The search service runs on Node 18.',
		'The billing service runs on Node 22.',
	],
	['Anna takes 5 mg daily.', 'Ben takes 5 mg daily.', 'Anna takes 10 mg daily.'],
	['Anna takes 5 mg daily.', "Anna's daughter takes 5 mg daily.", 'Anna takes 10 mg daily.'],
	[
		'The request timeout is 30 seconds for billing.',
		'The request timeout is 30 seconds for search.',
		'The request timeout is 60 seconds for billing.',
	],
	['Unit tests run on Node 18.', 'Browser unit tests run on Node 18.', 'Unit tests run on Node 22.'],
	['Anna nimmt 5 mg am Tag.', 'Ben nimmt 5 mg am Tag.', 'Anna nimmt 10 mg am Tag.'],
])('%j is corrected, and %j starts unticked', (meant, other, sentence) => {
	expect(ticked(claudeNote('a', `${other}\n\n${meant}`), sentence)).toEqual([sentence]);
	expect(ticked({...claudeNote('a', other), ...claudeNote('b', meant)}, sentence)).toEqual([sentence]);
});

test.each([
	['The database is MySQL 5.7.', 'The database is Postgres, not MySQL.'],
	['Anna drives a Skoda Octavia.', 'Anna drives a Kia, not a Skoda.'],
	['Use yarn, not npm.', 'Use npm, not yarn.'],
	['Anna prefers tabs over spaces.', 'Anna prefers spaces over tabs.'],
])('%j is listed for %j, and starts unticked', (body, sentence) => {
	const files = claudeNote('a', body, {description: 'Notes'});
	const listed = suggestCorrections(loadKb(writeFolder(files)), sentence).map(({passage}) => passage.text);
	expect([listed, ticked(files, sentence)]).toEqual([[body], []]);
});

test.each([
	["The user's brother lives in Madrid.", []],
	['The user wants to live in Madrid.', []],
	['The user used to live in Madrid.', []],
	['The user also lives in Madrid.', []],
	['The user now lives in Madrid.', ['The user lives in Madrid.']],
	['The user actually lives in Madrid.', ['The user lives in Madrid.']],
])('of where the user lives, %j ticks %j', (sentence, expected) => {
	expect(ticked(claudeNote('a', 'The user lives in Lisbon.'), sentence)).toEqual(expected);
});

test.each([
	[
		'Ship with `/next-issue-ship`.',
		'Use /workflow:ship-issue instead of /next-issue-ship.',
		'Ship with `/workflow:ship-issue`.',
	],
	['Tests run with jest.', 'Tests run with vitest going forward, not jest.', 'Tests run with vitest.'],
	['Our bank is Chase.', 'Our bank is Bank of the West, not Chase.', 'Our bank is Bank of the West.'],
	['Tests run with jest.', 'Tests run with vitest and mocha, not jest.', 'Tests run with vitest and mocha.'],
	['Install it with npm.', 'Use pnpm, not npm.', 'Install it with pnpm.'],
])('for %j, %j offers a replacement', (body, sentence, text) => {
	const [item] = itemsForSentence(loadKb(writeFolder(claudeNote('a', body))), sentence, today);
	expect(item.correction.edits).toMatchObject([{action: 'replace', text}]);
});

test.each([
	['We merge all PRs with rebase.', [{note: 'b.md'}]],
	['PRs are merged with rebase, not squash.', [{note: 'b.md'}]],
	['Rebase first, since the bot merges to main.', []],
	['Never merge PRs with rebase.', []],
])('beside %j, a retirement points to %j', (other, evidence) => {
	const files = {...claudeNote('a', 'Merged PRs lose their history.'), ...claudeNote('b', other)};
	const [item] = itemsForSentence(loadKb(writeFolder(files)), 'PRs are merged with rebase, not squash.', today);
	expect(item.correction.evidence).toEqual(evidence);
});

test('a fact is held only by a note that says it', () => {
	const draft = loadKb(writeFolder(jenkinsKb));
	const sentences = ['Lunch is at noon.', 'Lunch is not at noon.', 'Releases are cut on Buildkite.'];
	expect(sentences.map(sentence => holdsFact(draft, sentence))).toEqual([true, false, false]);
});
