import {expect, test} from 'vitest';
import {coversTokens} from '../../../source/compare/claims/cover.ts';
import {detectLanguage} from '../../../source/language/detect-language.ts';
import {tokenize} from '../../../source/language/tokenize.ts';

const covers = (fuller, claim) => coversTokens(tokenize(fuller), tokenize(claim));

test.each([
	['Always use pnpm as the package manager for projects', 'Use pnpm for package management in all projects'],
	['The worker retries 3 times, with a pause', 'the worker retries 3 times'],
	["Don't push to main", 'Do not push to main'],
])('"%s" covers "%s"', (fuller, claim) => {
	expect(covers(fuller, claim)).toBe(true);
});

test.each([
	['The worker retries 5 times', 'The worker retries 3 times'],
	['Never push to main', 'Push to main'],
	['Push to main only on Fridays', 'Push to main'],
	['Reviewers may approve it', 'Reviewers must approve it'],
	['Prefer spaces over tabs', 'Prefer tabs over spaces'],
	['Copy files from staging', 'Copy files to staging'],
	['Turn off caching', 'Turn on caching'],
	['The build was broken', 'The build is broken'],
	['Set `Timeout`', 'Set `timeout`'],
	['Keep latency < 5', 'Keep latency > 5'],
	['[x] ship the release', '[ ] ship the release'],
	['Write it in C#', 'Write it in C++'],
	['See [[postgres]]', 'See [[mysql]]'],
	['I review the change', 'You review the change'],
	['We plan to encrypt the disks', 'We encrypt the disks'],
	['The test is almost fixed', 'The test is fixed'],
	['The team rejected moving to Svelte', 'Move to Svelte'],
	['The audit is due by March 3', 'The audit is due on March 3'],
	['Use tabs or spaces', 'Use tabs and spaces'],
])('"%s" does not cover "%s"', (fuller, claim) => {
	expect(covers(fuller, claim)).toBe(false);
});

test.each([
	['The tests run on every push.', 'en'],
	['Die Tests laufen bei jedem Push auf dem Server.', 'de'],
	['Não faça deploy na sexta-feira.', 'pt'],
	['提交前请运行 `make test`。', 'zh'],
	['金曜日にはデプロイしない。', 'ja'],
	['금요일에는 배포하지 않는다.', 'ko'],
	['Palvelinta ei käynnistetä uudelleen joka yö.', undefined],
])('the language of "%s" is %s', (text, language) => {
	expect(detectLanguage(text)).toBe(language);
});
