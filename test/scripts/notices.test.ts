import fs from 'node:fs';
import {expect, it} from 'vitest';
import {thirdPartyNotices} from '../../scripts/notices.mjs';
import {writeFolder} from '../support/folders.ts';

/** The notices for a bundle of every script among these files. */
function noticesFor(files) {
	const inputs = Object.fromEntries(Object.keys(files).flatMap(file => (file.endsWith('.js') ? [[file, {}]] : [])));
	return thirdPartyNotices(writeFolder(files), [{outputs: {'main.js': {inputs}}}]);
}

it('gives the licence and notice of a nested, scoped package, and none of a package that is not bundled', () => {
	const notices = noticesFor({
		'source/main.js': '',
		'node_modules/outer/LICENSE': 'Outer terms',
		'node_modules/outer/node_modules/@scope/inner/package.json': '{"name": "@scope/inner", "version": "2.0.0"}',
		'node_modules/outer/node_modules/@scope/inner/lib/index.js': '',
		'node_modules/outer/node_modules/@scope/inner/license.md': 'Inner terms',
		'node_modules/outer/node_modules/@scope/inner/NOTICE': 'Inner notice',
	});
	expect(notices).toContain('@scope/inner 2.0.0\n\nInner notice\n\nInner terms');
	expect(notices).not.toContain('Outer terms');
});

it('stops the build for a package with no licence text', () => {
	const files = {'node_modules/bare/package.json': '{"name": "bare"}', 'node_modules/bare/index.js': ''};
	expect(() => noticesFor(files)).toThrow('bare is bundled without its licence');
});

it('is built into dist/, with the packages that a dependency has inlined', () => {
	const notices = fs.readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8');
	expect(notices).toContain(fs.readFileSync('node_modules/ink/license', 'utf8').trim());
	expect(notices).toMatch(/^ajv\n\nThe MIT License/m);
});
