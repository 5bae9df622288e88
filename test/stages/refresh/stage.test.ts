import {describe, expect, it} from 'vitest';
import {takeSafe} from '../../../source/pass/answers.ts';
import {claudeNote, daysAgo, dreamNote, readFolder, today, writeFolder} from '../../support/folders.ts';
import {dream} from '../../support/run-dream.ts';
import {runPass} from '../../support/run-pass.ts';
import {serve} from '../../support/server.ts';

const site = 'https://docs.example.test';
const limit = 'The lookup service allows 100 requests per minute.';
const newLimit = limit.replace('100', '300');
const path = 'memory/reference-lookup.md';

const kbOf = (body, fields = {}) => ({
	'DREAM.md': '',
	...dreamNote('reference-lookup', body, {updated: daysAgo(60), sources: `[${site}/limits]`, ...fields}),
});

/** Runs the stage against a site whose pages are given by path. */
async function refresh(files, pages, options = {}) {
	const asked = new Set();
	const fetch = async url => {
		const {pathname} = new URL(url);
		asked.add(pathname);
		return pathname in pages ? {kind: 'page', url, text: pages[pathname]} : {kind: 'gone', url, why: 'is gone (404)'};
	};
	const result = await runPass(files, {only: ['refresh'], context: {fetch}, ...options});
	return {...result, asked: [...asked], rules: result.findings.map(({rule}) => rule)};
}

describe('a claim that is still supported', () => {
	it.each([
		['word for word', limit, `Welcome. ${limit} Have fun.`],
		['in a fuller sentence', limit, 'The lookup service currently allows up to 100 requests per minute per key.'],
		["beside its owner's reasons", `${limit}\n\n**Why:** we hit it on 2026-01-05.\n\nWorth keeping in mind.`, limit],
		['beside a limit of something else', limit, `${limit} The upload service allows 5 requests per minute.`],
	])('is dated today: %s', async (_how, body, page) => {
		const files = kbOf(body);
		const {after, rules} = await refresh(files, {'/limits': page}, {decide: takeSafe});
		expect(after[path]).toBe(files[path].replace(/^updated: .*/m, `updated: ${today}`));
		expect(rules).toEqual([]);
	});

	it("keeps Claude Code's nesting", async () => {
		const files = claudeNote('lookup', limit, {modified: daysAgo(60), sources: `${site}/limits`});
		expect((await refresh(files, {'/limits': limit})).after['lookup.md']).toContain(`\n  modified: ${today}\n`);
	});

	it("needs a person in someone's own notes", async () => {
		expect((await refresh(kbOf(limit), {'/limits': limit}, {layout: 'plain'})).proposals).toMatchObject([
			{trust: 'likely'},
		]);
	});
});

describe('a claim that has changed', () => {
	it.each([
		[limit, newLimit, newLimit],
		['The lookup service allows **100** requests per minute!', newLimit, 'allows **300** requests per minute!'],
		['The default port is `8080`.', 'The default port is 9090.', 'The default port is `9090`.'],
		['The SDK requires Node 18.2.', 'The SDK requires Node 20.1.', 'The SDK requires Node 20.1.'],
		['The API is hosted in Frankfurt.', 'The API is hosted in Dublin.', 'The API is hosted in Dublin.'],
		['The API supports batch uploads.', 'The API does not support batch uploads.', 'does not support batch uploads.'],
	])('is corrected, for a person to approve: %s', async (body, page, corrected) => {
		const {after, proposals} = await refresh(kbOf(body), {'/limits': page});
		expect(proposals).toMatchObject([{trust: 'likely', reason: `${site}/limits now says: "${page}"`}]);
		expect(proposals[0].choices[0].sources).toContain(page);
		expect(proposals[0].choices[0].removes).toContainEqual({note: path, text: body});
		expect(after[path]).toContain(corrected);
		expect(after[path]).toContain(`updated: ${today}`);
	});

	it('is corrected in the description too', async () => {
		const {after} = await refresh(kbOf(limit, {description: 'Lookups stop at 100 a minute'}), {'/limits': newLimit});
		expect(after[path]).toContain('description: Lookups stop at 300 a minute\n');
	});

	it.each([
		['pinned', kbOf(limit, {pinned: true})],
		['locked', kbOf(`## Limits (locked)\n\n${limit}`)],
	])('is only reported when it is %s', async (_why, files) => {
		expect(await refresh(files, {'/limits': newLimit})).toMatchObject({proposals: [], rules: ['source-changed']});
	});
});

it.each([
	['says nothing of it', limit, 'We sell hats.'],
	['confirms only a part', `${limit} Keys expire after 90 days.`, limit],
	['says both', limit, `${limit} ${newLimit}`],
	['gives two other values', limit, `${newLimit} ${limit.replace('100', '900')}`],
	[
		'mentions the old value',
		limit,
		'The lookup service allows 300 requests per minute, up from 100 requests per minute.',
	],
	['puts a condition on it', limit, 'If you pay, the lookup service allows 100 requests per minute.'],
])('never dates a note today unattended when the page %s', async (_what, body, page) => {
	const files = kbOf(body);
	const {after, rules, proposals} = await refresh(files, {'/limits': page}, {decide: takeSafe});
	expect(after[path]).toBe(files[path]);
	expect([...rules, ...proposals.map(({topic}) => topic)]).toEqual([
		expect.stringMatching(/^source-unchecked|^changed/),
	]);
});

it('reports a source that is gone', async () => {
	expect(await refresh(kbOf(limit), {})).toMatchObject({proposals: [], rules: ['source-gone']});
});

it('reads llms.txt first, and the page or its markdown twin only if need be', async () => {
	expect((await refresh(kbOf(limit), {'/llms.txt': limit})).asked).toEqual(['/llms.txt']);
	expect((await refresh(kbOf(limit), {'/llms.txt': '# Docs', '/limits': limit})).asked).toEqual([
		'/llms.txt',
		'/limits',
	]);
	const listed = {'/llms.txt': `- [Limits](${site}/limits.md)`, '/limits.md': limit};
	expect((await refresh(kbOf(limit), listed)).asked).toEqual(['/llms.txt', '/limits.md']);
});

it('takes a change only from the page that the note cites', async () => {
	const summary = {'/llms.txt': newLimit};
	expect((await refresh(kbOf(limit), {...summary, '/limits': limit})).after[path]).toContain(limit);
	expect((await refresh(kbOf(limit), {...summary, '/limits': newLimit})).after[path]).toContain(newLimit);
	expect(await refresh(kbOf(limit), {...summary, '/limits': '# Limits'})).toMatchObject({proposals: []});
	expect(await refresh(kbOf(limit), summary)).toMatchObject({proposals: [], rules: ['source-gone']});
});

it("finds the markdown twin of a folder's page", async () => {
	const pages = {'/llms.txt': '- [Guide](/guide/index.html.md)', '/guide/index.html.md': limit};
	expect((await refresh(kbOf(limit, {sources: `[${site}/guide/]`}), pages)).asked).toEqual(Object.keys(pages));
});

it.each([
	['a recent note', {updated: daysAgo(29)}],
	['a source that is a file', {sources: '[raw/limits.md]'}],
	['an address with a password', {sources: '["https://me:made-up@docs.example.test/limits"]'}],
])('fetches nothing for %s', async (_what, fields) => {
	expect(await refresh(kbOf(limit, fields), {'/limits': limit})).toMatchObject({asked: [], proposals: []});
});

describe('from the command line', () => {
	const env = {http_proxy: ''};
	const findingsOf = ({stdout}) => JSON.parse(stdout).findings.filter(({rule}) => rule.startsWith('source-'));

	it('saves an expired note from pruning, with one fetch for each address', async () => {
		const {url, requests} = await serve({'/limits': `<p>${limit}</p><p>Keys expire after 90 days.</p>`});
		const old = {updated: daysAgo(400), sources: `["${url}/limits#part"]`};
		const kb = writeFolder({
			'DREAM.md': '',
			...dreamNote('tech-lookup', limit, old),
			...dreamNote('tech-keys', 'Keys expire after 90 days.', old),
		});
		expect((await dream(['--auto', '--allow-private-sources', kb], {env})).stdout).toContain('pruned=0');
		expect(readFolder(kb)['memory/tech-keys.md']).toContain(`updated: ${today}`);
		await dream(['--auto', '--allow-private-sources', kb], {env});
		expect(requests).toEqual(['/llms.txt', '/limits']);
	});

	it('refuses a private source by default, and is silent with --offline or no network', async () => {
		const {url, requests, server} = await serve({'/limits': limit});
		const kb = writeFolder(kbOf(limit, {sources: `[${url}/limits]`}));
		const plan = (...flags) => dream(['--dry-run', '--json', ...flags, kb], {env});
		expect(findingsOf(await plan())).toMatchObject([{message: expect.stringContaining('--allow-private-sources')}]);
		expect(findingsOf(await plan('--offline', '--allow-private-sources'))).toEqual([]);
		expect(requests).toEqual([]);
		server.close();
		expect(findingsOf(await plan('--allow-private-sources'))).toEqual([]);
	});

	it('has something to propose in the demo', async () => {
		const {proposals} = JSON.parse((await dream(['demo', '--dry-run', '--json'])).stdout);
		expect(proposals.filter(({stage}) => stage === 'refresh')).toMatchObject([{trust: 'likely'}]);
	});
});
