import {expect, test} from 'vitest';
import {claudeNote, daysAgo, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';

const old = {updated: daysAgo(60)};
const kb = () =>
	writeFolder({
		'MEMORY.md': ['host', 'new', 'plan'].map(name => `- [${name}](${name}.md)\n`).join(''),
		...claudeNote(
			'host',
			`~~We deploy the API to ECS. Ask [[nobody]] next week.~~ (outdated ${daysAgo(9)}, see [[new]])\n\nInvoices are monthly.`,
			{...old, type: 'user'},
		),
		...claudeNote('new', 'We deploy the API to Vercel.'),
		...claudeNote('plan', `Superseded on ${daysAgo(9)}.\n\nWe deploy the API to Heroku tomorrow, says [[nobody]].`, {
			...old,
			status: 'superseded',
			type: 'user',
		}),
	});

test('retired and superseded text raises no conflict or finding', async () => {
	const {findings} = JSON.parse((await dream(['check', '--json', kb()])).stdout);
	expect(findings.filter(({aside}) => !aside)).toEqual([]);
});

test.each([[['brief']], [['context']], [['context', '--query', 'deploy invoices']]])(
	'%j does not serve it',
	async args => {
		const {stdout} = await dream([...args, kb()]);
		expect(stdout).toMatch(/Vercel|Invoices/);
		expect(stdout).not.toMatch(/ECS|Heroku/);
	},
);

test('search finds no retired passage, and lists a superseded note last, as such', async () => {
	expect((await dream(['search', 'deploy API', kb()])).stdout).toMatch(/^new\.md — .*\nplan\.md \(superseded\) — .*$/);
});

test('a line that is retired inside a fence is neither served nor found, and the other lines are', async () => {
	const above = words => `Above: ~~\`${words}\`~~ (outdated ${daysAgo(9)})`;
	const fence = '```sh\njenkins build\nmake all\nmake all docs\n```';
	const root = writeFolder(claudeNote('a', `${fence}\n\n${above('jenkins build')}\n\n${above('make all')}`));
	const {stdout} = await dream(['context', root]);
	expect(JSON.parse(stdout).memories[0].content).toBe('```sh\n[outdated]\n[outdated]\nmake all docs\n```');
	expect(stdout).not.toMatch(/jenkins|Above/);
	expect((await dream(['search', 'jenkins', root])).stdout).not.toContain('a.md');
});
