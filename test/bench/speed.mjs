// The pass against its peer, against its own size, and against a bare start of Node.
import path from 'node:path';
import {makeNotes} from './make-notes.mjs';
import {entry, medians, report, scratch, timeOnce, timePass} from './measure.mjs';

const kbOf = (count, options) => makeNotes(path.join(scratch, `kb-${count}`), count, options);
const node =
	(...args) =>
	() =>
		timeOnce(process.execPath, args);
const python = (...args) => timeOnce('python3', args, {env: process.env});
const times = (a, b) => `${(a / b).toFixed(1)} times`;

const small = kbOf(81, {sentencesPerNote: 24});
const [bare, version, smallPass] = medians(
	11,
	node('-e', '0'),
	node(entry, '--version'),
	node(entry, '--dry-run', '--offline', small),
);
report(
	version <= 2 * bare,
	`--version: ${(version * 1000).toFixed(0)} ms, ${times(version, bare)} node -e 0 (${(bare * 1000).toFixed(0)} ms); target 2`,
);
report(
	smallPass <= 6 * bare,
	`81 notes: ${(smallPass * 1000).toFixed(0)} ms, ${times(smallPass, bare)} node -e 0; target 6`,
);

const [thousand, tenThousand] = [kbOf(1000), kbOf(10_000)];
const hasPeer = python('-c', 'import datasketch').status === 0;
const peerRuns = hasPeer ? [() => python(path.join(import.meta.dirname, 'peer.py'), tenThousand)] : [];
const [at1k, at10k, peer] = medians(
	3,
	() => timePass(thousand),
	() => timePass(tenThousand),
	...peerRuns,
);
if (peer)
	report(
		at10k <= peer,
		`10,000 notes: ${at10k.toFixed(1)} s, ${times(at10k, peer)} datasketch (${peer.toFixed(1)} s); target 1`,
	);
else console.log('skipped the peer: pip install datasketch');
report(
	at10k <= 12 * at1k,
	`1,000 to 10,000 notes: ${at1k.toFixed(1)} s to ${at10k.toFixed(1)} s, ${times(at10k, at1k)}; target 12`,
);
