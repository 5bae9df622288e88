import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {addDays, dayOf, daysBetween} from '../source/support/days.ts';
import type {Fetched} from '../source/web/fetched.ts';
import type {PassFlags} from './cli/flags.ts';
import {tell} from './cli/output.ts';
import {hasTerminal} from './cli/terminal.ts';
import {pass} from './dream.ts';

/** The sample's dates are written as of this day. */
const sampleDay = '2026-06-01';

const sampleSource = 'https://isbn.example.com/docs/limits';

/** `dream demo`: reviews a copy of the sample KB, or prints its report when there is no terminal. */
export async function demo(flags: PassFlags): Promise<void> {
	const root = copySample();
	tell(`This is a copy of the sample KB, and yours to change: ${root}`);
	const dryRun = flags.dryRun || !(hasTerminal() || flags.plain || flags.auto);
	await pass(root, {...flags, dryRun, offline: true, fetch: fetchSamplePage});
}

/** The sample's one source is at a made-up address, so a bundled page stands in for the web. */
async function fetchSamplePage(url: string): Promise<Fetched> {
	if (url !== sampleSource) return {kind: 'gone', url, why: 'is not part of the sample'};
	const text = fs.readFileSync(new URL('../fixtures/demo-web/isbn-limits.md', import.meta.url), 'utf8');
	return {kind: 'page', url, text};
}

/** Every date moves by the same number of days, so each note is as old today as it was written to be. */
function copySample(): string {
	const sample = fileURLToPath(new URL('../fixtures/demo', import.meta.url));
	const root = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-demo-'));
	const shift = daysBetween(sampleDay, dayOf(Date.now()));
	for (const name of fs.readdirSync(sample, {recursive: true, encoding: 'utf8'})) {
		if (!fs.statSync(path.join(sample, name)).isFile()) continue;
		fs.mkdirSync(path.dirname(path.join(root, name)), {recursive: true});
		const text = fs.readFileSync(path.join(sample, name), 'utf8');
		fs.writeFileSync(
			path.join(root, name),
			text.replace(/\b\d{4}-\d\d-\d\d\b/g, day => addDays(day, shift)),
		);
	}
	return root;
}
