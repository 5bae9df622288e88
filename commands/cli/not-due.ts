import {parseArgs} from 'node:util';
import {locateKb} from '../../source/kb/locate.ts';
import {isDue} from '../../source/store/last-run.ts';
import {readDuration} from '../../source/support/durations.ts';

export type SkipReason = 'not due yet' | 'another run in progress';

const flag = {type: 'boolean'} as const;
const options = {auto: flag, 'if-due': {type: 'string'}, offline: flag, commit: flag, semantic: flag} as const;

/** False whenever there is a doubt: the command line proper then runs the call, or says what is wrong with it. */
export function isPlainlyNotDue(args: string[]): boolean {
	if (!args.includes('--if-due')) return false;
	try {
		const {values, positionals} = parseArgs({args, options, allowPositionals: true});
		const [path = process.env.KB_DIR, ...others] = positionals;
		const interval = readDuration(values['if-due'] ?? '');
		if (!values.auto || !path || others.length > 0 || interval === undefined) return false;
		return !isDue(locateKb(path), interval, Date.now());
	} catch {
		return false;
	}
}

export function skipLine(reason: SkipReason): string {
	return `[dream --auto] ${reason} — skipping.\n`;
}
