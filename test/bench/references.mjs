// `check` and `context` on a memory in a repository, against the same notes with none.
// `node test/bench/references.mjs <memory folder>` measures a real one.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {makeNotes} from './make-notes.mjs';
import {entry, medians, report, scratch, timeOnce} from './measure.mjs';

const [fileCount, commitCount, noteCount] = [2000, 1000, 200];

const codeOf = (file, version) =>
	Array.from({length: 100}, (_, line) => `def step_${file}_${line}_${version}():\n    return ${line}\n`).join('');

/** Each commit after the first deletes one file and rewrites another, and every note cites some of both. */
function makeRepository() {
	const top = path.join(scratch, 'repository');
	const kb = makeNotes(path.join(top, 'kb'), noteCount, {sentencesPerNote: 24});
	const notes = fs.readdirSync(kb, {recursive: true}).filter(name => name.endsWith('.md'));
	const put = (file, text) => `M 100644 inline ${file}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
	const commit = (index, changes) =>
		`commit refs/heads/main\ncommitter t <t@example.com> ${1.7e9 + 3600 * index} +0000\ndata 4\nWork\n${changes.join('')}`;
	const first = notes.map((name, index) => {
		const [gone, changed] = [2 * index + 2, 2 * index + 3];
		fs.appendFileSync(
			path.join(kb, name),
			`\nSee \`src/part${gone}.py\` and \`step_${changed}_1_0\` at \`part${changed}.py:3\`.\n`,
		);
		return put(`kb/${name}`, fs.readFileSync(path.join(kb, name), 'utf8'));
	});
	const code = Array.from({length: fileCount}, (_, file) => put(`src/part${file}.py`, codeOf(file, 0)));
	const commits = Array.from({length: commitCount}, (_, index) =>
		commit(
			index,
			index === 0
				? [...first, ...code]
				: [`D src/part${2 * index}.py\n`, put(`src/part${2 * index + 1}.py`, codeOf(2 * index + 1, 1))],
		),
	);
	execFileSync('git', ['init', '--quiet', '--initial-branch=main', top]);
	execFileSync('git', ['fast-import', '--quiet'], {cwd: top, input: commits.join('')});
	return kb;
}

const inside = process.argv[2] ?? makeRepository();
const alone = path.join(scratch, 'alone');
fs.cpSync(inside, alone, {recursive: true, preserveTimestamps: true});

/** `check` exits 1 when it finds something. */
const dream =
	(...args) =>
	() => {
		const run = timeOnce(process.execPath, [entry, ...args]);
		return {...run, status: args[0] === 'check' && run.status === 1 ? 0 : run.status};
	};
const check = kb => dream('check', '--offline', kb);
const context = kb => dream('context', kb);
const seconds = time => `${time.toFixed(2)} s`;

const [coldContext, coldCheck] = medians(1, context(inside), check(inside));
const [warmCheck, bareCheck, warmContext, bareContext] = medians(
	3,
	check(inside),
	check(alone),
	context(inside),
	context(alone),
);
report(
	warmCheck <= 3 * bareCheck,
	`check: ${seconds(warmCheck)}, ${(warmCheck / bareCheck).toFixed(1)} times that with no repository; target 3. The first took ${seconds(coldCheck)}`,
);
report(
	warmContext <= bareContext + 0.5 && coldContext <= bareContext + 2.5,
	`context: ${seconds(warmContext)}, and ${seconds(coldContext)} at first, against ${seconds(bareContext)} with no repository; target 0.5 s and 2.5 s more`,
);
