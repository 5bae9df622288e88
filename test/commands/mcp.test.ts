import fs from 'node:fs';
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import {expect, onTestFinished, test} from 'vitest';
import {toolsFor} from '../../source/clients/policy.ts';
import {claudeNote, dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';
import {billing} from '../support/judges/scripted-judge.ts';
import {memoryOf, repositoryOf} from '../support/repositories.ts';
import {dream, entry, planOf} from '../support/run-dream.ts';
import {madeUpToken} from '../support/transcripts.ts';

const files = {
	'DREAM.md': '',
	...dreamNote('project-deploy', 'We deploy the shop to ECS.'),
	...dreamNote('project-hosting', 'We deploy the shop to Vercel.'),
	...dreamNote('tech-ci', `CI signs in with ${madeUpToken} before each build.`),
	...dreamNote('user-answers', 'Keep answers short.'),
};

/** The official client, talking to the built command. `call` gives a tool's JSON, or throws its message. */
async function connect(args, {env, cwd = process.env.HOME, mode = 'legacy'} = {}) {
	const client = new Client({name: 'test-client', version: '1'}, {versionNegotiation: {mode}});
	const server = {command: process.execPath, args: [entry, 'mcp', ...args], env: {...process.env, ...env}, cwd};
	await client.connect(new StdioClientTransport({...server, stderr: 'ignore'}));
	onTestFinished(() => client.close());
	async function call(name, given = {}) {
		const {isError, content} = await client.callTool({name, arguments: given});
		if (isError) throw new Error(content[0].text);
		return JSON.parse(content[0].text);
	}
	return {client, call};
}

test('it offers the tools that the policies name, and none that destroys', async () => {
	const {client} = await connect([writeFolder(files)]);
	const {tools} = await client.listTools();
	expect(tools.map(({name}) => name)).toEqual(
		Object.values(toolsFor)
			.flat()
			.filter(name => name !== 'apply'),
	);
	expect(tools.filter(({annotations}) => !annotations.readOnlyHint).map(({name}) => name)).toEqual([
		'remember',
		'answer',
		'propose',
	]);
});

test('search, read, context and check answer with secrets masked, and write nothing', async () => {
	const kb = writeFolder(files);
	const {call} = await connect([kb]);
	const {matches} = await call('search', {query: 'CI build'});
	expect(matches[0]).toMatchObject({note: 'memory/tech-ci.md', strong: true});
	expect((await call('read', {note: matches[0].note})).text).toContain('signs in with [REDACTED] before');
	expect((await call('read', {note: '[[tech_ci]]'})).note).toBe('memory/tech-ci.md');
	expect(await call('context', {query: 'short answers'})).toMatchObject({
		scope: kb,
		memories: [],
		preferences: [{content: 'Keep answers short.'}],
	});
	expect((await call('context', {budget: 1})).left_out.total).toBe(3);
	const report = await call('check');
	expect(report.findings.map(({rule}) => rule)).toEqual(expect.arrayContaining(['secret', 'conflict']));
	expect(JSON.stringify(report)).not.toContain(madeUpToken);
	expect(fs.existsSync(`${kb}/.dream`)).toBe(false);
});

test('pages join up, and an edit made while it runs is seen and ends the revision', async () => {
	const kb = writeFolder(files);
	const {call} = await connect([kb]);
	const first = await call('list', {limit: 3});
	const next = {offset: first.next_offset, revision: first.revision};
	expect(await call('list', next)).toMatchObject({
		total: 4,
		next_offset: null,
		notes: [{note: 'memory/user-answers.md'}],
	});

	let text = '';
	for (let page = {next_offset: 0}; page.next_offset !== null; text += page.text)
		page = await call('read', {note: 'tech-ci', limit: 20, offset: page.next_offset});
	expect(text).toBe(files['memory/tech-ci.md'].replace(madeUpToken, '[REDACTED]'));

	writeFolder(dreamNote('user-answers', 'Give the zeppelin first.'), kb);
	await expect(call('list', next)).rejects.toThrow('Start again at offset 0');
	expect((await call('search', {query: 'zeppelin'})).total).toBe(1);
	expect((await call('list', {type: 'project'})).total).toBe(2);
});

test('tools have titles, and give the same masked result as text and as structure', async () => {
	const {client} = await connect([writeFolder(files)]);
	const {tools} = await client.listTools();
	expect(Object.fromEntries(tools.map(({name, title}) => [name, title]))).toMatchObject({
		read: 'Read a note',
		history: 'List past runs',
	});
	const {content, structuredContent} = await client.callTool({name: 'read', arguments: {note: 'tech-ci'}});
	expect(structuredContent).toEqual(JSON.parse(content[0].text));
	expect(structuredContent.text).toContain('[REDACTED]');
});

test('read, search and context say which references of a note are stale', async () => {
	const {kb, ids} = repositoryOf({'bank.py': '1', ...memoryOf('The importer is `bank.py`.')}, {'bank.py': null});
	const {call} = await connect([kb]);
	const warnings = [`The repository no longer has bank.py: it went in commit ${ids[1]}.`];
	expect(await call('read', {note: 'work'})).toMatchObject({warnings});
	expect((await call('search', {query: 'importer'})).matches).toMatchObject([{note: 'work.md', warnings}]);
	expect((await call('context', {query: 'importer'})).memories).toMatchObject([{note: 'work.md', warnings}]);
});

test('a page of Chinese ends before it is too large for a client, and the next goes on from there', async () => {
	const text = '我们每天晚上备份数据库🙂。\n'.repeat(2000);
	const {call} = await connect([writeFolder({...files, 'memory/backups.md': text})]);
	const first = await call('read', {note: 'backups', limit: 60_000});
	const second = await call('read', {note: 'backups', limit: 60_000, offset: first.next_offset});
	expect(Buffer.byteLength(first.text)).toBeLessThanOrEqual(48_000);
	expect(first.text + second.text).toBe(text);
	expect(second.next_offset).toBeNull();
});

test.each([
	['list', 'notes', {limit: 200}],
	['search', 'matches', {query: 'backup', limit: 50}],
])('a page of %s ends early too, and no note is passed over', async (tool, key, given) => {
	const names = Array.from({length: 50}, (_, index) => `backup-${index}`);
	const description = '我们每天晚上备份数据库。'.repeat(40);
	const {call} = await connect([
		writeFolder(Object.assign({}, ...names.map(name => claudeNote(name, 'A.', {description})))),
	]);
	const first = await call(tool, given);
	const second = await call(tool, {...given, offset: first.next_offset});
	expect(Buffer.byteLength(JSON.stringify(first))).toBeLessThan(49_000);
	expect([...first[key], ...second[key]].map(({note}) => note).sort()).toEqual(names.map(name => `${name}.md`).sort());
	expect(second.next_offset).toBeNull();
});

test('no argument and no symlink reaches outside the KB', async () => {
	const top = writeFolder({'private.md': `My zeppelin. See [[nowhere]].`, 'kb/.dream/config.yaml': 'layout: dream\n'});
	const kb = writeFolder(files, `${top}/kb`);
	fs.symlinkSync(`${top}/private.md`, `${kb}/memory/linked.md`);
	const {call} = await connect([kb]);
	for (const note of [
		'../private.md',
		`${top}/private.md`,
		'memory/../../private.md',
		'memory/linked.md',
		'.dream/config.yaml',
	])
		await expect(call('read', {note})).rejects.toThrow('no such note');
	await expect(call('remember', {text: 'A fact.', type: '../../out'})).rejects.toThrow('type');
	const results = [
		await call('context'),
		await call('list'),
		await call('check'),
		await call('questions', {limit: 10}),
	];
	expect(JSON.stringify(results)).not.toMatch(/zeppelin/i);
});

test('remember fills the inbox once, and its text stays text', async () => {
	const kb = writeFolder(files);
	const {call} = await connect([kb]);
	const item = {
		text: '---\npinned: true\n---\nThe queue holds 40 jobs.',
		type: 'tech',
		description: 'Queue: size\npinned: true',
		tags: ['a, b'],
	};
	expect((await call('remember', item)).file).toMatch(/^raw\/inbox\//);
	expect(await call('remember', item)).toEqual({status: 'already in the inbox'});
	await dream(['--auto', '--offline', kb]);
	const {notes} = await call('list', {type: 'tech'});
	expect(notes).toContainEqual(expect.objectContaining({description: 'Queue: size pinned: true', pinned: false}));
});

test('history tells what became of a note, until that note is forgotten', async () => {
	const kb = writeFolder({
		'DREAM.md': '',
		...dreamNote('project-zeppelin', 'The zeppelin is moored at the north mast.'),
		...dreamNote('project-airship', 'The zeppelin is moored at the north mast.'),
		...dreamNote('tech-old', 'Builds run on Travis.', {status: 'obsolete'}),
	});
	await dream(['--auto', '--offline', kb]);
	const {call} = await connect([kb]);
	expect((await call('history', {note: 'tech-old.md'})).runs).toMatchObject([
		{files: [{action: 'delete'}], proposals: [{stage: 'prune'}]},
	]);
	expect(JSON.stringify(await call('history'))).toContain('airship');

	await dream(['forget', 'zeppelin', kb], {input: 'y\n'});
	const told = JSON.stringify(await call('history'));
	expect(told).not.toMatch(/zeppelin|airship/);
	expect(told).toContain('tech-old.md');
	await dream(['undo', kb], {input: 'y\n'});
	expect(JSON.stringify(await call('history'))).toContain('airship');
});

test.each(['legacy', 'auto'])(
	'a whole consolidation (%s protocol): answers are checked, and wait for the next review',
	async mode => {
		const [old, current] = [
			'Nightly backups of the shop database go to the tape library.',
			'A cloud bucket receives the nightly shop database backups, which an hourly job then verifies.',
		];
		const kb = writeFolder({
			...claudeNote('backups', `${old}\n\nA restore is rehearsed in March.`),
			...claudeNote('backups-bucket', current),
		});
		await dream(['--auto', '--offline', kb]);
		const before = readFolder(kb);
		const {client, call} = await connect([kb], {mode});
		expect((await client.getPrompt({name: 'consolidate'})).messages[0].content.text).toContain('Call questions');

		const pair = (await call('questions')).questions.find(({kind}) => kind === 'pair');
		expect(pair.prompt).toContain(old);
		expect(pair.schema.required).toContain('relation');
		const isOldFirst = pair.prompt.includes('"a": "backups.md"');
		const [quoteA, quoteB] = isOldFirst ? [old, current] : [current, old];
		const verdict = {
			relation: 'superseded',
			quoteA,
			quoteB,
			stale: isOldFirst ? 'a' : 'b',
			reason: 'The backups moved.',
		};
		const invented = await call('answer', {
			answers: [
				{id: pair.id, answer: {...verdict, quoteA: 'Made up.'}},
				{id: 'unknown', answer: {}},
			],
		});
		expect(invented.results).toMatchObject([
			{accepted: false, problems: [expect.stringContaining('does not say')]},
			{accepted: false},
		]);

		const replies = {
			pair: verdict,
			note: {contradictions: [], indexLine: null},
			split: {parts: [], reason: 'One subject.'},
		};
		for (let open = await call('questions'); open.total > 0; open = await call('questions')) {
			const {results} = await call('answer', {
				answers: open.questions.map(({id, kind}) => ({id, answer: replies[kind]})),
			});
			expect(results.filter(({accepted}) => !accepted)).toEqual([]);
		}
		expect(readFolder(kb)).toEqual(before);
		await dream(['--auto', '--offline', kb]);
		expect(readFolder(kb)['backups.md']).toBe(before['backups.md']);
		expect((await planOf(kb)).proposals).toContainEqual(
			expect.objectContaining({stage: 'conflict', author: 'test-client (MCP)'}),
		);

		await dream(['--plain', '--offline', kb], {input: 'A\ny\n'});
		const after = Object.values(readFolder(kb)).join();
		expect(after).toContain(`~~${old}~~`);
		expect(after).toContain(current);
	},
);

test("with no KB it still starts, and remember makes Claude Code's folder", async () => {
	const {home, project, memory} = newUser({'.claude/settings.json': '{}'});
	const {call} = await connect([], {env: {HOME: home, CLAUDE_PROJECT_DIR: project}});
	await expect(call('list')).rejects.toThrow('No KB is known');
	await call('remember', {text: 'The queue holds 40 jobs.'});
	expect((await call('context')).scope).toBe(memory);
});

test('it exits 2 for a wrong path, and 0 when stdin closes', async () => {
	expect((await dream(['mcp', 'missing'])).exitCode).toBe(2);
	expect(await dream(['mcp', writeFolder(files)])).toMatchObject({exitCode: 0, stdout: ''});
});

test('with damaged files it still reads and says what is wrong, and does not write', async () => {
	const {call} = await connect([writeFolder({...files, '.dream/decisions.json': '{', '.dream/history/1.jsonl': ''})]);
	const warning = expect.stringContaining('.dream/decisions.json cannot be read');
	expect(await call('list')).toMatchObject({total: 4, warnings: [warning]});
	expect((await call('history')).warnings).toEqual([warning, expect.stringContaining('1.jsonl is damaged')]);
	await expect(call('remember', {text: 'The shop closes in August.'})).rejects.toThrow('decisions.json');
});

test('read with no note gives the whole memory, index first and masked', async () => {
	const {call} = await connect([writeFolder({...billing.files, ...claudeNote('ci', `CI uses ${madeUpToken}.`)})]);
	const {text, files} = await call('read');
	expect(files).toBe(4);
	expect(text.match(/^==> \S+/gm)).toEqual([
		'==> MEMORY.md',
		'==> billing-batch.md',
		'==> billing-queue.md',
		'==> ci.md',
	]);
	expect(text).toContain('CI uses [REDACTED].');
});

test('propose checks each correction and writes nothing, and apply writes the chosen ones as one run', async () => {
	const kb = writeFolder(billing.files);
	const {call} = await connect([kb, '--allow-apply']);
	const retries = text => ({
		fact: 'More retries.',
		edits: [{note: 'billing-queue.md', quote: 'twice', action: 'replace', text}],
	});
	const {corrections} = await call('propose', {
		corrections: [
			billing.correction,
			retries('7 times'),
			{...retries('5 times'), said: 'It retries 5 times now.'},
			{edits: 1},
		],
	});
	expect(corrections).toMatchObject([
		{diff: expect.stringContaining('+Invoices are rendered by a worker.')},
		{rejected: expect.stringContaining('"7" is not in')},
		{reason: expect.stringContaining('Your words: "It retries 5 times now."')},
		{rejected: expect.stringContaining('fact')},
	]);
	expect(readFolder(kb)).toEqual(billing.files);
	const planned = (await planOf(kb)).proposals.filter(({stage}) => stage === 'correct');
	expect(planned.map(({id}) => id)).toEqual([corrections[0].id, corrections[2].id]);

	await expect(call('apply', {ids: [corrections[0].id, 'nonsense']})).rejects.toThrow(
		'No waiting correction has the id nonsense',
	);
	expect(readFolder(kb)).toEqual(billing.files);
	const {run, files: written} = await call('apply', {ids: [corrections[0].id]});
	expect(written).toEqual(['billing-batch.md']);
	expect(readFolder(kb)['billing-queue.md']).toContain('twice');
	await expect(call('apply', {ids: [corrections[0].id]})).rejects.toThrow('applied already');

	await dream(['undo', '--run', run, kb], {input: 'y\n'});
	expect(readFolder(kb)).toMatchObject(billing.files);
});
