import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {runEditor} from '../../../commands/cli/editor.ts';
import {writeFolder} from '../../support/folders.ts';

afterEach(() => vi.unstubAllEnvs());

test.skipIf(process.platform === 'win32').each([
	['vim', '+7 a.md'],
	['code', '--goto a.md:7'],
	['hx', 'a.md:7'],
	['my-editor', 'a.md'],
])('%s is opened at a line with %j', (name, expected) => {
	const editor = path.join(writeFolder({[name]: '#!/bin/sh\nprintf %s "$*" > "$0.args"\n'}), name);
	fs.chmodSync(editor, 0o755);
	vi.stubEnv('VISUAL', editor);
	runEditor('a.md', 7);
	expect(fs.readFileSync(`${editor}.args`, 'utf8')).toBe(expected);
});
