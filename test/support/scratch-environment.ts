// Each test file gets its own HOME, TMPDIR and PATH, so that no test can reach the developer's memory, locks or agents.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {afterAll} from 'vitest';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'dream-test-')));
const [home, temporary, bin] = ['home', 'tmp', 'bin'].map(name => path.join(scratch, name));
for (const folder of [home, temporary, bin]) fs.mkdirSync(folder);

fs.symlinkSync(process.execPath, path.join(bin, 'node'));
for (const program of ['git', 'sh', 'flock']) {
	const found = process.env.PATH.split(path.delimiter)
		.map(folder => path.join(folder, program))
		.find(file => fs.existsSync(file));
	if (found) fs.symlinkSync(found, path.join(bin, program));
}

for (const name of Object.keys(process.env)) {
	if (
		/^(KB_DIR|XDG_|HF_HOME|(HF|HUGGINGFACE)_HUB_CACHE|CLAUDE|CODEX|ANTHROPIC|OPENAI|DREAM_(?!TEST_)|GIT_(?!SSL)|FORCE_COLOR|EDITOR|VISUAL)/.test(
			name,
		)
	)
		delete process.env[name];
}
Object.assign(process.env, {HOME: home, TMPDIR: temporary, PATH: bin});

afterAll(() => fs.rmSync(scratch, {recursive: true, force: true}));
