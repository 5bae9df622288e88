import {describe, expect, test} from 'vitest';
import {measureIndex} from '../../../source/kb/index-budget.ts';
import {takeSafe} from '../../../source/pass/answers.ts';
import {changesBetween} from '../../../source/pass/plan.ts';
import {noticesOf} from '../../../source/pass/summary.ts';
import {planQuietly} from '../../../source/run/plan-quietly.ts';
import {claudeNote, dreamNote, writeFolder} from '../../support/folders.ts';
import {noteOf} from '../../support/notes.ts';
import {plannerFor, runPass} from '../../support/run-pass.ts';

async function unattended(files, only) {
	const planner = plannerFor(writeFolder({'DREAM.md': '', ...files}), {only, context: {isUnattended: true}});
	const plan = await planQuietly(planner, {decide: takeSafe});
	return {plan, after: Object.fromEntries([...plan.after.files].map(([path, {text}]) => [path, text]))};
}

const prose = count => Array.from({length: count}, (_, n) => `Remark ${n}.\n`).join('');
const lineCount = text => text.trimEnd().split('\n').length;

describe('new entries in the dream layout', () => {
	const fresh = {...dreamNote('tech-loom', 'A.'), ...dreamNote('tech-dye', 'B.'), ...dreamNote('user-weaver', 'C.')};
	const indexOf = lines => `# Memory\n\n${prose(lines - 6)}\n## Tech\n\n- [Wool](memory/tech-wool.md) — wool\n`;
	const files = lines => ({...fresh, ...dreamNote('tech-wool', 'D.'), 'MEMORY.md': indexOf(lines)});

	test.each([195, 199, 200])('that do not fit after %i lines go to a linked sub-index, with a notice', async lines => {
		const {plan, after} = await unattended(files(lines), ['index']);
		expect(lineCount(after['MEMORY.md'])).toBeLessThanOrEqual(200);
		expect(after['MEMORY.md']).toContain('(MEMORY-more.md)');
		expect(after['MEMORY.md']).toContain(prose(lines - 6));
		expect(
			Object.keys(fresh).filter(path => !`${after['MEMORY.md']}${after['MEMORY-more.md']}`.includes(path)),
		).toEqual([]);
		expect(after['MEMORY.md'].includes('user-weaver')).toBe(lines === 195);
		expect(noticesOf(plan)).toEqual([expect.stringContaining('MEMORY-more.md')]);

		const again = (await unattended(after, ['index'])).plan;
		expect(changesBetween(again.before, again.after)).toEqual([]);
	});

	test('move no line of an index that is over its budget already', async () => {
		expect((await unattended(files(210), ['index'])).after['MEMORY.md'].startsWith(indexOf(210))).toBe(true);
	});

	test('wait for a person when not even a link fits', async () => {
		const {plan, after} = await unattended({...fresh, 'MEMORY.md': prose(200)}, ['index']);
		expect(after['MEMORY.md']).toBe(prose(200));
		expect(plan.findings).toMatchObject([{rule: 'index-full', notes: ['MEMORY.md']}]);
	});
});

describe('a rename that lengthens a link', () => {
	const entry = '## Reference\n- [Map](memory/map.md) — map\n';
	const files = (room, rest = '') => ({
		'memory/map.md': '---\ntype: reference\n---\nThe map is in the hall.\n',
		'MEMORY.md': `${'x'.repeat(25_000 - entry.length - room - 1)}\n${entry}${rest}`,
	});

	test.each([
		['would take the index over its budget', files(3)],
		['would push a loaded line past the cut', files(3, '\nThis line is cut off already.\n')],
	])('is held back when it %s', async (_name, given) => {
		const {plan, after} = await unattended(given, ['frontmatter']);
		expect(after).toMatchObject(given);
		expect(plan.findings.map(({rule}) => rule)).toContain('index-full');
	});

	test('is made when there is room', async () => {
		expect((await unattended(files(30), ['frontmatter'])).after['MEMORY.md']).toContain('(memory/reference-map.md)');
	});
});

test('an entry takes its headings and its parent along into a sub-index', async () => {
	const tail = '\n## Retired\n\n### Looms\n\n- Sold in May\n  - [Loom](loom.md) — oak\n';
	const {after} = await runPass(
		{...claudeNote('loom', 'A.'), 'MEMORY.md': `# Memory\n${prose(200)}${tail}`},
		{only: ['index']},
	);
	expect(after['MEMORY-project.md']).toBe(tail.slice(1));
});

test('a line that opens with a comment counts, without the comment', () => {
	expect(measureIndex(noteOf('<!-- id -->- a\n'.repeat(250)))).toEqual({lines: 250, characters: 999, cutAt: 3000});
});
