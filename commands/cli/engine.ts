// A changed flag voids the compiled code that Node ships, so what every command needs of Node is loaded first.
import 'node:child_process';
import 'node:crypto';
import {setFlagsFromString} from 'node:v8';

const flags = [
	// The optimiser otherwise falls behind, and most of a pass runs in slow code.
	'--max-inlined-bytecode-size-cumulative=60 --no-turbo-inline-array-builtins --no-turbo-loop-peeling',
	// Each of some 500 patterns is otherwise compiled twice.
	'--regexp-tier-up-ticks=0',
	// The young heap otherwise starts small, and is collected over and over.
	'--semi-space-growth-factor=16',
];

/** V8's defaults suit a server. A pass is short, and keeps most of what it allocates. */
export function tuneEngine(): void {
	setFlagsFromString(flags.join(' '));
}
