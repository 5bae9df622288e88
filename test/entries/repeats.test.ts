import {describe, expect, it} from 'vitest';
import {formatAutoLine, formatReport} from '../../source/pass/report.ts';
import {runPass} from '../support/run-pass.ts';
import {applyTo, hermes, oneFile, unattended} from './support.ts';

const fact = 'The kiln was serviced.';
const other = 'Backups run every Sunday.';
const list = (...items) => items.map(item => `- ${item}\n`).join('');
const mergesIn = async text => (await runPass(oneFile(text))).proposals.filter(({stage}) => stage === 'merge');

describe('a repeat stays unattended after', () => {
	it.each([
		['a paragraph', `${list(fact)}\nThat was all for the old workshop.\n\n${list(fact)}`],
		['a rule', `${list(fact)}\n---\n\n${list(fact)}`],
		['HTML', `${list(fact)}\n<details><summary>Last year</summary>\n\n${list(fact)}\n</details>\n`],
		['a comment in words', `${list(fact)}<!-- last year -->\n${list(other, fact)}`],
		['code', `${list(fact)}\n\`\`\`\nmake all\n\`\`\`\n\n${list(fact)}`],
		['another heading', `## Monday\n${list(fact)}\n## Week 42\n\n## Monday\n${list(other, fact)}`],
		...[
			'Week 42',
			'Tuesday.',
			'Week 42 was quiet',
			'Things that failed in testing',
			'14:30 the server was down',
			'March 2026 (after the audit was closed)',
			'**The new workshop**',
			'On Windows:',
			'On the staging server',
			'Project: Apollo moon lander.',
			'2026-01-05',
			'2026-01-05: we moved to the new workshop.',
			'Notes from the visit of 5 January 2026',
			'The following were true last year.',
		].map(label => [`the bullet "${label}"`, list(fact, label, fact)]),
		['steps', list('Run the tests', 'Bump the version', 'Run the tests', 'Tag the release')],
		[
			'steps that are sentences',
			list('Run tests with coverage.', 'Bump the version number.', 'Run tests with coverage.'),
		],
		['steps in German', list('Die Tests laufen lassen', 'Version im Paket erhöhen', 'Die Tests laufen lassen')],
		['tasks', list('[ ] The oven is cleaned', '[ ] The bread is baked', '[ ] The oven is cleaned')],
		[
			'another procedure',
			`Install on Linux:\n\n${list('apt install kiln')}\n${fact}\n\nInstall on Windows:\n\n${list('winget install kiln')}\n${fact}\n`,
		],
		['plain text over a section', `Week 41\n\n### Standup\n${list(fact)}\nWeek 42\n\n### Standup\n${list(fact)}`],
		['a label that ends a section', `## Standup\n${list(fact, 'Week 42')}\n## Standup\n${list(fact)}`],
		['a rule over a section', `## Standup\n${list(fact)}\n---\n\n## Standup\n${list(fact)}`],
		...['Production', 'On Windows', 'Sprint 8', '2026-01-05'].map(heading => [
			`the section "${heading}"`,
			`## Notes\n${list(fact)}\n## ${heading}\n${list(other)}\n## Notes\n${list(fact)}`,
		]),
		['a heading over a section', `## Week 41\n\n## Monday\n${list(fact)}\n## Week 42\n\n## Monday\n${list(fact)}`],
	])('%s', async (_what, text) => {
		expect(await applyTo(oneFile(text), unattended)).toBe(text);
	});
});

describe('a repeat goes unattended', () => {
	it.each([
		['User prefers dark mode', ['Anna likes green tea', 'Prefers short answers', 'Deploys go out on Tuesdays']],
		['Use pnpm for installs.', ['Prefer small commits over large ones.', 'The lease ends on 2027-03-01.']],
		['The user takes their coffee black.', [other]],
		['Always use pnpm.', ['Prefers short answers.']],
		['Le projet utilise la version stable de Symfony.', ['Habite à Nantes.']],
		['Run the linter before a commit.', ['Keep the answers short and plain.', other]],
		['Sicherungen laufen jeden Sonntag auf dem NAS.', ['Rechnungen gehen am Monatsende an die Kanzlei.']],
	])('among facts: %s', async (repeat, between) => {
		expect(await applyTo(oneFile(list(repeat, ...between, repeat, fact)), unattended)).toBe(
			list(repeat, ...between, fact),
		);
	});

	it('among paragraphs', async () => {
		expect(await applyTo(oneFile(`${fact}\n\n${other}\n\n${fact}\n`), unattended)).toBe(`${fact}\n\n${other}\n`);
	});

	it('where a section comes again after another', async () => {
		const kiln = `## Kiln\n${list(fact)}`;
		const once = `${kiln}\n## Backups\n${list(other)}`;
		expect(await applyTo(oneFile(`${once}\n${kiln}`), unattended)).toBe(once);
	});

	it('in a list that its client only appends to', async () => {
		const once = `## Gemini Added Memories\n${list('Run the linter before a commit.', 'Keep the answers short and plain.', 'Favourite editor: vim')}`;
		expect(await applyTo(oneFile(once + list('Run the linter before a commit.'), 'GEMINI.md'), unattended)).toBe(once);
	});

	it('beside its copy, though an earlier one is set apart', async () => {
		expect(await applyTo(oneFile(list(fact, 'Week 42', fact, fact)), unattended)).toBe(list(fact, 'Week 42', fact));
	});

	it('where sections were pasted twice, and counts as a merge', async () => {
		const once = `## Kiln\n${list(fact)}\n## Backups\n${list(other)}`;
		const {plan, after} = await runPass(oneFile(`${once}\n${once}`), unattended);
		expect(after['MEMORY.md']).toBe(once);
		expect(formatAutoLine('kb', plan)).toContain('merged=1 ');
		expect(formatReport(plan)).toContain('[note:MEMORY.md] + [note:MEMORY.md] -> "drop 2 repeated sections');
	});
});

it.each([
	['Needs insulin twice a day.', "Miso is the user's cat.", "Rex is the user's dog."],
	['Hotel is booked and paid.', 'Flight to Rome is on 3 May.', 'Flight to Oslo is on 9 June.'],
	['Tests are run with pytest.', 'The billing service is in ~/src/billing.', 'The search service is in ~/src/search.'],
	['У неё аллергия на орехи.', 'Маша — дочь пользователя.', 'Ольга — жена пользователя.'],
	['Pickup is at 16:00.', "User's daughter goes to the village school.", "User's son has started nursery."],
	['Insurance renews in May.', 'The user drives a blue van.', 'The user owns a flat by the sea.'],
	['The project uses Redis.', 'The user is working on a shop project.', 'The user is working on a chess project.'],
	[
		'Die Tests laufen mit make.',
		'Das Projekt Anker ist eine kleine Web-App.',
		'Das Projekt Boje wurde in Go geschrieben.',
	],
	['The project uses Redis.', 'I work on the shop project.', 'Lately I also help with the chess project.'],
	['Runs Debian 12', 'atlas (NAS, basement)', 'hermes (VPS at Hetzner)'],
])('a line that two records have stays in both: %s', async (line, first, second) => {
	for (const text of [list(first, line, second, line), list(first, other, line, second, fact, line)])
		expect(await applyTo(oneFile(`## Gemini Added Memories\n${text}`))).toContain(text);
});

describe('a line with no subject', () => {
	it.each([
		['Needs insulin twice a day.', 'The user has a cat named Miso.', 'Rex is staying with us until the summer.'],
		['Is allergic to peanuts.', "The user's daughter is called Ines.", 'We often cook for Grandpa Olav.'],
		['Has no backup at the moment.', 'Photos are kept on `nas-01`.', 'The shop moved to a Hetzner box in spring.'],
		['Allergic to hay.', 'Son Ravi is 9.', 'Daughter Lena is 6.'],
		['Moved to Lisbon last year.', 'Teodora is an old school friend.', 'Our accountant is Mr Okafor.'],
	])('stays after each of two names: %s', async (line, first, second) => {
		for (const text of [list(first, line, second, line), list(first, 'Weighs little.', line, second, line)])
			expect(await applyTo(oneFile(`## Gemini Added Memories\n${text}`))).toContain(text);
	});

	it.each([
		['Prefers short answers.', 'User likes TypeScript.', 'The user works at Globex.'],
		['Always use pnpm.', "User's timezone is CET.", "User's editor is Vim."],
		['Uses a standing desk.', 'Teodora is an old school friend.', 'The kiln was serviced.'],
		['Backups are kept for a year.', 'Teodora is an old school friend.', 'Our accountant is Mr Okafor.'],
	])('is a repeat after other lines, as is one with a subject: %s', async (line, first, second) => {
		expect(await applyTo(oneFile(list(first, line, second, line)), unattended)).toBe(list(first, line, second));
	});
});

it('a line with no subject is a repeat far down a list, whatever names it follows', async () => {
	const between = ['Backups', 'Reports', 'Invoices', 'Letters'].map(things => `${things} are kept for a year.`);
	const once = list(
		'Teodora is an old school friend.',
		'Drives an old blue van.',
		...between,
		'Our accountant is Mr Okafor.',
	);
	expect(await applyTo(oneFile(once + list('Drives an old blue van.')), unattended)).toBe(once);
});

describe('the next line', () => {
	const rule = 'The archive may be wiped.';

	it.each([
		'Ask Dana before doing so.',
		'Always tell Dana about it.',
		'Dana must approve that step.',
		'The cache may go too.',
	])('keeps what it refers to: %s', async next => {
		const text = list(rule, other, rule, next);
		expect(await applyTo(oneFile(text))).toBe(text);
	});

	it('refers to the same words once the second of two in a row is gone', async () => {
		const next = 'Ask Dana before doing so.';
		expect(await applyTo(oneFile(list(rule, rule, next)), unattended)).toBe(list(rule, next));
	});
});

describe('entries that are alike', () => {
	const order = 'Restart the print spooler.';

	it.each([
		['Anna is allergic to nuts.', "Anna's son is allergic to nuts."],
		['Anna likes green tea.', "Anna's mother likes green tea."],
		[order, `Old workflow (do not use): ${order}`],
		[order, `On Windows only. ${order}`],
		[order, `${order} On Windows only.`],
		[order, `${order} This is deprecated.`],
		['Deploys to the cluster are frozen.', 'Deploys to the cluster are frozen on Fridays.'],
		['The client approved the budget.', 'The client approved the budget?'],
		['Tests run with `pytest -q` [Task 1]', 'Tests run with `pytest -q` [Task 2]'],
		['I review the pull requests of the team.', 'You review the pull requests of the team.'],
	])('stay as they are by default: %s / %s', async (...entries) => {
		for (const text of [list(...entries), hermes(...entries)]) expect(await applyTo(oneFile(text))).toBe(text);
	});

	it('are joined with the sentence that they share said once', async () => {
		const text = list(
			'The user prefers dark mode. The font is Iosevka.',
			'User prefers dark mode. Tabs are four wide.',
		);
		const joined = await applyTo(oneFile(text));
		expect(joined).toBe(list('The user prefers dark mode. The font is Iosevka. Tabs are four wide.'));
	});

	it('keep one wording, unticked, where each has words of its own', async () => {
		const entries = ['The user wants replies that are short and plain.', 'The user wants short replies.'];
		expect((await mergesIn(list(...entries))).map(({trust}) => trust)).toEqual(['optional']);
		expect(await applyTo(oneFile(list(...entries)), {answer: () => 'accept'})).toBe(list(entries[0]));
	});
});
