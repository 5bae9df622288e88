#!/usr/bin/env node
// A scheduler may call dream every few minutes only to hear that nothing is due. This file is bundled by itself, so
// that such a call loads no other.
import manifest from '../../package.json' with {type: 'json'};
import {isPlainlyNotDue, skipLine} from './not-due.ts';
import {handleStreamErrors} from './streams.ts';

const args = process.argv.slice(2);
const quickAnswer =
	args.join(' ') === '--version' ? `${manifest.version}\n` : isPlainlyNotDue(args) && skipLine('not due yet');

if (quickAnswer) {
	handleStreamErrors();
	process.stdout.write(quickAnswer);
} else {
	await import('./main.ts');
}
