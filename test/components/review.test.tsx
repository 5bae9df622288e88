import fs from 'node:fs';
import path from 'node:path';
import {stripVTControlCharacters} from 'node:util';
import {render} from 'ink-testing-library';
import {describe, expect, onTestFinished, test, vi} from 'vitest';
import {Keyboard} from '../../components/keys/Keyboard.tsx';
import {Review} from '../../components/review/Review.tsx';
import {ReviewSession} from '../../components/review/session.ts';
import {Planner} from '../../source/pass/planner.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {DreamError} from '../../source/support/errors.ts';
import {claudeNote, daysAgo, dreamNote, readFolder, today, writeFolder} from '../support/folders.ts';
import {reviewKb} from '../support/review-kb.ts';
import {plannerFor} from '../support/run-pass.ts';

const [down, right, enter, esc, tab] = ['\x1b[B', '\x1b[C', '\r', '\x1b', '\t'];

const only = ['merge', 'conflict', 'prune'];

async function openReview(
	files = reviewKb,
	{editor, earlier, stages = only, adapt = planner => planner, first = 'start the review'} = {},
) {
	const root = typeof files === 'string' ? files : writeFolder(files);
	const endings = [];
	const session = new ReviewSession({
		planner: adapt(plannerFor(root, {only: stages})),
		earlier,
		apply: plan => applyPlan(plan, {command: 'review', today, notify() {}}),
		finish: ending => endings.push(ending),
		fail: error => endings.push({kind: 'failed', error}),
	});
	session.start();
	const {stdin, lastFrame, unmount} = render(
		<Keyboard>
			<Review session={session} editor={editor} />
		</Keyboard>,
	);
	onTestFinished(unmount);

	const wait = check => vi.waitFor(check, {timeout: 30_000, interval: 5});
	const screen = () => stripVTControlCharacters(lastFrame());
	const see = wanted => wait(() => expect(screen()).toMatch(wanted)).then(screen);
	const press = (keys, wanted) => {
		stdin.write(keys);
		return wanted && see(wanted);
	};
	const ending = () => wait(() => expect(endings).toHaveLength(1)).then(() => endings[0]);
	const apply = async () => {
		await press('r', 'Apply? [Y/n]');
		press('y');
		expect(await ending()).toMatchObject({kind: 'applied'});
		return readFolder(root);
	};
	return {root, see, press, ending, apply, opening: await see(first)};
}

const textOf = files => Object.values(files).join('\n');

describe('the overview', () => {
	test('keeps unsure pairs and notes that are only old behind a key each, off the walk', async () => {
		const files = {
			...claudeNote('synonym-list', 'Merchandisers maintain the search synonyms in a shared file.'),
			...claudeNote('synonym-timing', 'Search synonyms are expanded at query time.'),
			...claudeNote('slides', 'Slides are short.', {type: 'feedback', updated: daysAgo(400)}),
		};
		const review = await openReview(files, {stages: ['look', 'prune']});
		expect(review.opening).toMatch(/l pairs worth a look \(1\)\s+o old notes \(1\)/);
		await review.press(enter, '0 files to change');
		await review.press(esc, 'start the review');
		await review.press('o', '─ Prune');
		await review.press(' ', '1 ticked');
		await review.press(enter, 'start the review');
		expect(Object.keys(await review.apply())).toEqual(['synonym-list.md', 'synonym-timing.md']);
	});

	test('shows the layout and why, the counts by stage, and the worst with file and line', async () => {
		const {opening} = await openReview({...reviewKb, 'MEMORY.md': 'a line\n'.repeat(100)});
		expect(opening).toContain('dream, because it has a DREAM.md');
		expect(opening).toContain('50% 100 of 200 lines');
		expect(opening).toMatch(/merge\s1 · conflict\s1 · prune\s2/);
		expect(opening).toMatch(/1\. Conflict.*\n.*memory\/project-hosting\.md:11 We deploy the web client to Vercel/);
	});

	test('counts what is new since the last run', async () => {
		const root = writeFolder({...reviewKb, 'state.json': JSON.stringify({last_dream: daysAgo(3)})});
		for (const name of ['project-hosting', 'project-deploy']) fs.utimesSync(path.join(root, `memory/${name}.md`), 0, 0);
		expect((await openReview(root)).opening).toContain('Since the last run, 3 days ago: 4 new or changed.');
	});

	test('lists every finding on a key', async () => {
		const {press} = await openReview();
		await press('f', '─ Findings');
		await press(`/slides${enter}`, '1 of 1 ');
	});
});

describe('a list', () => {
	test("shows where each of a merge's sentences came from, and what the shorter note folds away", async () => {
		const review = await openReview();
		const whole = await review.press(enter, '─ Merge');
		expect(whole).toMatch(/keeps every sentence.*\n A +│ Always use pnpm.*\n B +│ Use pnpm for/);
		const screen = await review.press('o', 'Folded away');
		expect(screen).toMatch(/\[o\] feedback-package-manager\.md \+ .* safe/);
		expect(screen).toMatch(/Folded away\s.*\n B +│ Use pnpm for package management in all projects/);
		expect(screen).toMatch(/A +│ Always use pnpm.*\n B +│ The lockfile is/);
	});

	test('keeps answers on the way back, and applies only what is ticked', async () => {
		const {press, apply} = await openReview();
		await press(`${enter} ${enter}`, '─ Conflict');
		expect(await press(esc, '─ Merge')).toContain('[ ] feedback-package-manager.md');
		const after = await apply();
		expect(after['memory/feedback-use-pnpm.md']).toBe(reviewKb['memory/feedback-use-pnpm.md']);
		expect(after).not.toHaveProperty(['memory/feedback-slides.md']);
	});

	test('toggles only what the filter shows, and z takes that back', async () => {
		const {press} = await openReview();
		await press(`${enter}${enter}${tab}/makefile tabs${enter}`, 'Nothing matches');
		await press(esc, '1 of 2 ');
		await press(`/tabs${enter}a`, '1 ticked');
		expect(await press(esc, '2 of 2 ')).toMatch(/\[x\] feedback-slides.*\n.*\[ \] feedback-tabs/);
		await press('z', '2 ticked');
	});

	test('p pins a note instead of pruning it', async () => {
		const {press, apply} = await openReview();
		await press(`${enter}${enter}${tab}p`, /\+ pinned: true/);
		const after = await apply();
		expect(after['memory/feedback-slides.md']).toContain('pinned: true');
		expect(after).not.toHaveProperty(['memory/feedback-tabs.md']);
	});

	test('? explains every key and the trust levels', async () => {
		const {press} = await openReview();
		await press(`${enter}?`, /space +tick or untick/);
		await press('G', 'likely is ticked, but needs a person');
		await press(esc, '─ Merge');
	});

	test("marks a model's proposal, with its reason beside its quotes", async () => {
		const byModel = stage => ({
			...stage,
			steps: stage.steps.map(propose => async (...given) => {
				const {offers} = await propose(...given);
				return {
					offers: offers.map(offer => ({...offer, author: 'oracle', trust: 'likely', reason: 'Both pick pnpm.'})),
				};
			}),
		});
		const adapt = ({stages, context}) => new Planner(stages.map(byModel), context);
		const screen = await (await openReview(reviewKb, {adapt})).press(enter, '─ Merge');
		expect(screen).toContain('model likely');
		expect(screen).toMatch(/oracle says: Both pick pnpm\..*\n.*memory\/feedback-.*\.md:\d+ .*pnpm/);
	});

	test('never shows a secret, and shows that redacting it changes the line', async () => {
		const token = ['ghp', 'k9Xw2Lq7Vb4Nz8Rt1Yh6Jm3Pd5Sf0GcAe7Ui'].join('_');
		const files = {'DREAM.md': '', ...dreamNote('tech-ci', `The deploy token is ${token} for now.`)};
		const {press, opening} = await openReview(files, {stages: ['scope']});
		const screen = await press(enter, '─ Scope');
		expect(screen).toMatch(/- The deploy token is .*••••.*\n.*\+ The deploy token is .*REDACTED/);
		expect(opening + screen).not.toContain(token.slice(4, 14));
	});
});

describe('a conflict', () => {
	const atConflict = async options => {
		const review = await openReview(reviewKb, options);
		return {...review, screen: await review.press(enter + enter, '─ Conflict')};
	};

	test('shows both sides and what each answer removes, and starts on skip', async () => {
		const {screen, press, apply} = await atConflict();
		expect(screen).toMatch(/A memory\/project-hosting\.md +proposed winner/);
		expect(screen).toContain(`updated ${daysAgo(90)} · confidence 0.6`);
		expect(screen).toMatch(/B is right +delete project-hosting\.md +whole note/);
		expect(screen).toContain('❯ Skip');
		await press(enter, '─ Prune');
		expect(await apply()).toMatchObject({
			'memory/project-hosting.md': reviewKb['memory/project-hosting.md'],
			'memory/project-deploy.md': reviewKb['memory/project-deploy.md'],
		});
	});

	test.each([
		['Down and Enter', down + enter, 'Vercel', 'ECS'],
		['two Downs and Enter', down + down + enter, 'ECS', 'Vercel'],
		['b and Enter', `b${enter}`, 'ECS', 'Vercel'],
	])('%s in one chunk gives the answer that they name', async (_name, keys, winner, loser) => {
		const {press, apply} = await atConflict();
		await press(keys, '─ Prune');
		const after = textOf(await apply());
		expect(after).toContain(winner);
		expect(after).not.toContain(loser);
	});

	test('x corrects only the passage, and the answer is still there on the way back', async () => {
		const {press, apply} = await atConflict();
		await press(`ax${enter}`, '─ Prune');
		await press(esc, /❯ A is right +correct the passage/);
		const loser = (await apply())['memory/project-deploy.md'];
		expect(loser).toContain('The bill arrives monthly');
		expect(loser).not.toContain('ECS');
	});

	test('"both are true" is remembered', async () => {
		const {root, press, apply} = await atConflict();
		await press(`k${enter}`, '─ Prune');
		expect(textOf(await apply())).toMatch(/ECS[\s\S]*Vercel/);
		const again = await openReview(root, {first: ''});
		expect(await again.ending()).toMatchObject({kind: 'nothingFound'});
	});

	test('a pinned note cannot lose', async () => {
		const pinned = dreamNote('project-deploy', 'We deploy the web client to ECS.', {
			updated: daysAgo(90),
			pinned: true,
		});
		const {press} = await openReview({...reviewKb, ...pinned});
		expect(await press(`${enter}${enter}b`, 'B cannot win')).toContain('❯ Skip');
	});

	test('moving to the next pair leaves the highlight behind', async () => {
		const {press} = await openReview({
			...reviewKb,
			...dreamNote('project-loans', 'A standard book loan lasts 28 days.'),
			...dreamNote('project-lending', 'A standard book loan lasts 21 days.', {updated: daysAgo(50)}),
		});
		expect(await press(`${enter}${enter}a${right}`, '2 of 2 · 0 settled')).toContain('❯ Skip');
	});
});

describe('editing', () => {
	test('says what the edit drops, and writes the edited note once that is accepted', async () => {
		const editor = (_name, text) => text.replace('The lockfile is `pnpm-lock.yaml`.', 'Corepack pins version 9.');
		const {press, apply} = await openReview(reviewKb, {editor});
		expect(await press(`${enter}e`, 'your edit drops 1 claim')).toContain('- The lockfile is `pnpm-lock.yaml`.');
		await press(enter, 'edited safe');
		await press('  ', /edited safe/);
		const merged = (await apply())['memory/feedback-package-manager.md'];
		expect(merged).toContain('Corepack pins version 9.');
		expect(merged).not.toContain('lockfile');
	});

	test('a discarded edit leaves the proposal as it was', async () => {
		const {press, apply} = await openReview(reviewKb, {editor: () => ''});
		await press(`${enter}e`, 'your edit drops');
		await press(esc, '─ Merge');
		expect((await apply())['memory/feedback-package-manager.md']).toContain('pnpm-lock.yaml');
	});

	test('an edit to a locked section cannot be kept', async () => {
		const body =
			'Basically, the queue is slow.\n\nThe token is password: hunter2Xy9 now.\n\n## Rules (locked)\n\nNever skip review.';
		const files = {'DREAM.md': '', ...dreamNote('tech-queue', body)};
		const {press} = await openReview(files, {
			stages: ['scope'],
			editor: (_name, text) => text.replace('Never', 'Always'),
		});
		expect(await press(`${enter}e`, 'Your edit cannot be kept')).not.toContain('Keep my edit');
	});

	test('an editor that fails is reported, and the review goes on', async () => {
		const editor = () => {
			throw new DreamError('Nothing was edited: vi was not found');
		};
		expect(await (await openReview(reviewKb, {editor})).press(`${enter}e`, 'vi was not found')).toContain('─ Merge');
	});
});

describe('the end', () => {
	test('has the report, the counts and the full diff, and a repeated Enter cannot apply', async () => {
		const {root, press, ending} = await openReview();
		const screen = await press(enter.repeat(6), 'too soon');
		expect(screen).toContain('## dream — consolidation report');
		expect(screen).toMatch(/Notes 6 → 3.*\n Loss check passed.*\n dream undo/);
		await press('d', /The full diff, of 4 files/);
		await press(esc, 'Apply? [Y/n]');
		press('n');
		expect(await ending()).toEqual({kind: 'cancelled'});
		expect(readFolder(root)).toEqual(reviewKb);
	});

	test('an Enter of its own applies', async () => {
		const {press, ending} = await openReview();
		await press('r', 'Apply? [Y/n]');
		await new Promise(resolve => setTimeout(resolve, 20));
		press(enter);
		expect(await ending()).toMatchObject({kind: 'applied'});
	});

	test('a conflict whose notes change places during the review is asked again, not answered the wrong way round', async () => {
		const {root, press, ending} = await openReview();
		await press(`${enter} ${enter}a${enter}r`, 'Apply? [Y/n]');
		writeFolder(dreamNote('project-deploy', 'We deploy the web client to ECS.', {updated: today}), root);
		await press('y', 'A file changed during the review');
		press(enter);

		const again = await openReview(root, {earlier: (await ending()).earlier, first: '─ Conflict'});
		expect(again.opening).toContain('❯ Skip');
		const after = await again.apply();
		expect(textOf(after)).toMatch(/ECS[\s\S]*Vercel/);
		expect(after).toHaveProperty(['memory/feedback-use-pnpm.md']);
	});
});
