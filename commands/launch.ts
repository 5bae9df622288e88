#!/usr/bin/env node
// A scheduler may call dream every few minutes only to hear that nothing is due. This file is bundled by itself, so
// that such a call loads no other.
import {isPlainlyNotDue, skipLine} from './not-due.ts';

if (isPlainlyNotDue(process.argv.slice(2))) process.stdout.on('error', () => {}).write(skipLine('not due yet'));
else await import('./main.ts');
