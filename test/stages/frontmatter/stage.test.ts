import fs from 'node:fs';
import path from 'node:path';
import matter from 'gray-matter';
import {expect, test} from 'vitest';
import {daysAgo, dreamNote, writeFolder} from '../../support/folders.ts';
import {runPass} from '../../support/run-pass.ts';

const repair = (files, layout) => runPass(files, {only: ['frontmatter'], layout});

test.each([
	['description: Gotcha: x', 'description: "Gotcha: x"'],
	['description: fixes #12', 'description: "fixes #12"'],
	['description: "abc "def" ghi"', 'description: "abc \\"def\\" ghi"'],
	['description: `make` first', 'description: "`make` first"'],
	['description: one: two\n  three', 'description: "one: two\n  three"'],
	['tags: [a, b', 'tags: [a, b]'],
	['pinned:false', 'pinned: false'],
	['metadata:\n\ttype: user', 'metadata:\n  type: user'],
])('%j is repaired, and nothing else changes', async (broken, repaired) => {
	const wrap = lines => `---\n# kept\nname: 'n'\n${lines}\n---\nBody.\n`;
	const {after} = await repair({'n.md': wrap(broken)}, 'claude');
	expect(after['n.md']).toBe(wrap(repaired));
	expect(matter(after['n.md'], {}).data.name).toBe('n');
});

test('in the dream layout a note is flattened, completed and renamed, keeps its age, and links follow', async () => {
	const root = writeFolder({
		'memory/Deploy_Steps.md':
			'---\nname: How we ship\nmetadata:\n  type: tech\n  owner: ops\n---\n\nShip with Docker on Mondays. More.\n',
		...dreamNote('user-map', 'See [[How we ship]] and [it](Deploy_Steps.md).'),
	});
	const then = new Date(`${daysAgo(40)}T12:00:00`);
	fs.utimesSync(path.join(root, 'memory/Deploy_Steps.md'), then, then);
	const {after, plan} = await repair(root, 'dream');
	expect(after['memory/tech-deploy-steps.md']).toBe(
		`---\nname: tech-deploy-steps\ntype: tech\nowner: ops\ntitle: How we ship\ndescription: Ship with Docker on Mondays\ntags: [docker]\ncreated: ${daysAgo(40)}\nupdated: ${daysAgo(40)}\n---\n\nShip with Docker on Mondays. More.\n`,
	);
	expect(plan.after.files.get('memory/tech-deploy-steps.md').mtime).toBe(then.getTime());
	expect(after['memory/user-map.md']).toContain('See [[tech-deploy-steps]] and [it](tech-deploy-steps.md).');
});

test('a rename never takes the name of another file, in any case', async () => {
	const {after} = await repair({
		...dreamNote('tech-cache', 'One.'),
		...dreamNote('Cache', 'Two.', {type: 'tech'}),
		...dreamNote('cache', 'Three.', {type: 'tech'}),
	});
	expect(Object.keys(after).sort()).toEqual([
		'memory/tech-cache-2.md',
		'memory/tech-cache-3.md',
		'memory/tech-cache.md',
	]);
});

test.each([
	['has no frontmatter', 'Just text.\n', 'no-frontmatter'],
	['is pinned', '---\npinned: true\ndescription: a: b\n---\n', 'frontmatter'],
])('a note that %s is reported and left alone', async (_name, text, rule) => {
	const {after, findings} = await repair({'memory/x.md': text}, 'dream');
	expect(after).toEqual({'memory/x.md': text});
	expect(findings).toMatchObject([{rule}]);
});
