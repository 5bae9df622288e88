// Times `--auto --if-due` when nothing is due, against a bare start of Node.
import fs from 'node:fs';
import path from 'node:path';
import {entry, medians, report, scratch, timeOnce} from './measure.mjs';

const kb = path.join(scratch, 'kb');
fs.mkdirSync(kb);
const scheduled = () => timeOnce(process.execPath, [entry, '--auto', '--if-due', '24h', kb]);
scheduled();

const [bare, notDue] = medians(41, () => timeOnce(process.execPath, ['-e', '0']), scheduled);
report(
	notDue <= 2 * bare,
	`--auto --if-due, not due: ${(notDue * 1000).toFixed(0)} ms, ${(notDue / bare).toFixed(1)} times node -e 0; target 2`,
);
