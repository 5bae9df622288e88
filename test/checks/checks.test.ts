import {expect, test} from 'vitest';
import {inspect} from '../../source/checks/inspect.ts';
import {loadKb} from '../../source/kb/load.ts';
import {claudeNote, writeFolder} from '../support/folders.ts';

const findingsIn = files => inspect(loadKb(writeFolder(files)), '2026-06-01');
const rulesIn = files => findingsIn(files).map(({rule}) => rule);

test.each([
	["The exporter doesn't work on Windows yet", 'Exporter support for Windows was fixed in v2.', true],
	['The export timeout is 30 seconds', 'The export timeout is 90 seconds.', true],
	['Exports are compressed with gzip', 'Exports are not compressed with gzip.', true],
	['The exporter is fixed on Windows', 'The exporter is fixed on Windows. The importer is still broken.', false],
	['Use injected services, not singletons', 'Singletons are rejected — use injected services instead.', false],
	['The export checklist; promoted from WIP', 'The export checklist is finished.', false],
	['Exports time out after 30 seconds', 'Exports time out after 30 seconds. Imports time out after 90 seconds.', false],
])('the hook "%s" against "%s"', (hook, body, isContradicted) => {
	const rules = rulesIn({...claudeNote('exporter', body), 'MEMORY.md': `- [Exporter](exporter.md) — ${hook}\n`});
	expect(rules).toEqual(isContradicted ? ['index-contradicts-note'] : []);
});

test.each([
	['The API listens on port 8080.\n\nUpdate 2026-05-01: the API now listens on port 9090.', ['self-contradiction']],
	['The cache is enabled for search.\n\nOther words.\n\nThe cache is disabled for search.', ['self-contradiction']],
	['- Sync the folder to Dropbox\n- Sync the folder to Drive', []],
	['## Staging\n\nThe pool size is 5.\n\n## Production\n\nThe pool size is 50.', []],
	['Acme Ltd is a dissolved company. In a new bio, write "Jo Marsh" — never "Acme Ltd".', []],
	['Two comments said the opposite until 2026-05-15.', []],
	['The report is due by 2026-05-15.', ['passed-deadline']],
	['The report is due by 2026-06-15.', []],
	['The report was finished by 2026-05-15.', []],
])('%j gives %j', (body, rules) => {
	expect(rulesIn(claudeNote('x', body))).toEqual(rules);
});
