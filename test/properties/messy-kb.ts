import fc from 'fast-check';
import {daysAgo} from '../support/folders.ts';
import {githubToken} from '../support/notes.ts';

// Few sentences and few names, so that duplicates, conflicts and links between notes are the rule.
const sentence = fc.constantFrom(
	'We deploy the API to ECS.',
	'We deploy the API to Vercel.',
	'Use pnpm for package management in all projects.',
	'Always use pnpm as the package manager for projects.',
	'Snapshots are copied offsite weekly.',
	'Snapshots are copied offsite weekly, as `tar` files.',
	'Headlines are set in a serif face.',
	'Basically, jobs retry 3 times.',
	'Never commit `.env` files.',
	'It is good to keep things simple.',
	'Hope this helps!',
	'提交前需要运行测试。',
	'Der Café-Server steht in Köln.',
	`The runner uses ${githubToken} at 10.0.0.7.`,
);

const stems = [
	'tech-alpha',
	'tech-beta',
	'feedback_gamma',
	'Delta Note',
	'project-misc',
	'user-zeta',
	'various',
	'tech-theta',
];

const link = fc
	.tuple(fc.constantFrom(...stems, 'tech-alpah', 'nowhere'), fc.nat(4))
	.map(
		([stem, form]) =>
			[`[[${stem}]]`, `[[${stem}|that]]`, `[it](${encodeURI(stem)}.md)`, `[[${stem}#part]]`, `\`${stem}.md\``][form],
	);

const line = fc.oneof(
	{weight: 5, arbitrary: sentence},
	link.map(target => `Do not skip ${target} today.`),
	link.map(target => `Related: ${target}`),
);

const lines = fc.array(line, {minLength: 1, maxLength: 3});

const block = fc.oneof(
	{weight: 4, arbitrary: lines.map(items => items.join(' '))},
	{weight: 2, arbitrary: lines.map(items => items.map(item => `- ${item}`).join('\n'))},
	lines.map(items => `Steps:\n\n${items.map((item, index) => `${index + 1}. ${item}`).join('\n')}`),
	fc
		.tuple(fc.constantFrom('# Title', '## Backups', '## Fonts', '### Notes', '## Spec (locked)'), line)
		.map(parts => parts.join('\n\n')),
	line.map(text => `**Why:** ${text}`),
	line.map(text => `> ${text}`),
	sentence.map(text => `| Rule | On |\n|---|---|\n| ${text} | yes |`),
	fc.constant('```sh\nif [[ -f .env ]]; then cat tech-alpha.md; fi\n```'),
);

const body = fc.array(block, {minLength: 1, maxLength: 3}).map(blocks => blocks.join('\n\n'));

const extraFields = fc.subarray(
	[
		'confidence: 0.1',
		'status: obsolete',
		'authority: user',
		'recall: always',
		'applies_to: [src]',
		'tags: Tests, db',
		'owner: ops',
		'superseded_by: tech-beta',
		'pinned: true',
	],
	{maxLength: 2},
);

const note = fc
	.record({
		type: fc.constantFrom('tech', 'tech', 'feedback'),
		description: fc.constantFrom('misc', 'Gotcha: fixes #12', '"Hosting rules"'),
		age: fc.constantFrom(3, 40, 400),
		shape: fc.constantFrom('flat', 'flat', 'flat', 'nested', 'bare'),
		lineEnd: fc.constantFrom('\n', '\n', '\r\n'),
		ending: fc.constantFrom('\n', ''),
		extraFields,
		body,
	})
	.map(({type, description, age, shape, lineEnd, ending, extraFields: extras, body: text}) => {
		const fields = [`type: ${type}`, `updated: ${daysAgo(age)}`, ...extras];
		const rest = shape === 'nested' ? ['metadata:', ...fields.map(field => `  ${field}`)] : fields;
		const head = shape === 'bare' ? '' : `---\ndescription: ${description}\n${rest.join('\n')}\n---\n\n`;
		return `${head}${text}${ending}`.replaceAll('\n', lineEnd);
	});

const index = fc
	.array(
		fc.constantFrom(...stems).map(stem => `- [${stem}](memory/${encodeURI(stem)}.md) — a hook`),
		{maxLength: 6},
	)
	.map(entries => `# Memory\n\nMy prose.\n\n${entries.join('\n')}\n`);

/** A layout's name, and the files of a small KB with every kind of mess in it. */
export const messyKb = fc
	.record({
		layout: fc.constantFrom('dream', 'dream', 'claude', 'plain'),
		notes: fc.array(note, {minLength: 2, maxLength: stems.length}),
		inbox: fc.option(body),
		index,
	})
	.map(({layout, notes, inbox, index: memory}) => ({
		layout,
		files: {
			...Object.fromEntries(notes.map((text, place) => [`memory/${stems[place]}.md`, text])),
			...(inbox && {'raw/inbox/a.md': inbox}),
			'MEMORY.md': memory,
		},
	}));

/** Set DREAM_TEST_RUNS to search longer. */
export const seeded = runs => ({seed: 20_260_601, numRuns: Number(process.env.DREAM_TEST_RUNS ?? runs)});
