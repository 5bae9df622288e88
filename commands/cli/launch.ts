#!/usr/bin/env node
// A scheduler may call dream every few minutes only to hear that nothing is due. This file is bundled by itself, so
// that such a call loads no other.
import manifest from '../../package.json' with {type: 'json'};
import {isPlainlyNotDue, skipLine} from './not-due.ts';
import {handleStreamErrors} from './streams.ts';

/** V8's defaults suit a server. A pass is short, and keeps most of what it allocates. */
const engineFlags = [
	// The optimiser otherwise falls behind, and most of a pass runs in slow code.
	'--max-inlined-bytecode-size-cumulative=60 --no-turbo-inline-array-builtins --no-turbo-loop-peeling',
	// Each of some 500 patterns is otherwise compiled twice.
	'--regexp-tier-up-ticks=0',
	// The young heap otherwise starts small, and is collected over and over.
	'--semi-space-growth-factor=16',
];

const args = process.argv.slice(2);
const quickAnswer =
	args.join(' ') === '--version' ? `${manifest.version}\n` : isPlainlyNotDue(args) && skipLine('not due yet');

if (quickAnswer) {
	handleStreamErrors();
	process.stdout.write(quickAnswer);
} else {
	const {setFlagsFromString} = await import('node:v8');
	setFlagsFromString(engineFlags.join(' '));
	await import('./main.ts');
}
