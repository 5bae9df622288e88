import {createInterface} from 'node:readline';
import {type KnownKb, knownKbs} from '../../source/clients/known-kbs.ts';
import {projectOf} from '../../source/clients/project.ts';
import {readUserConfig} from '../../source/kb/user-config.ts';
import {cancelled} from '../../source/pass/report.ts';
import {UsageError} from '../../source/support/errors.ts';
import {shellQuote} from '../../source/support/text.ts';
import {expandHome} from '../../source/support/user-folders.ts';
import type {PassFlags} from './flags.ts';
import {print, tell} from './output.ts';
import {hasTerminal} from './terminal.ts';

const maxOffered = 15;

/** Offers the memory folders that are known here, or any typed path. A cancelled question ends the command. */
export async function askForKb({auto, plain}: Pick<PassFlags, 'auto' | 'plain'>): Promise<string> {
	const known = knownKbs(projectOf(process.cwd()), readUserConfig().global).slice(0, maxOffered);
	if (auto || !process.stdin.isTTY || !process.stderr.isTTY) throw nobodyToAsk(known);
	const ask = hasTerminal() && !plain ? (await import('../../components/pick-kb.tsx')).pickKb : askInLines;
	const chosen = await ask(known);
	if (chosen !== undefined) return expandHome(chosen);
	print(cancelled);
	process.exit();
}

function nobodyToAsk(known: readonly KnownKb[]): UsageError {
	const found = known.map(({path, label}) => `\n  ${shellQuote(path)}  (${label})`).join('');
	return new UsageError(
		'No KB was given, and there is nobody to ask',
		`Give its path, or set KB_DIR.${found && ` Memory folders found:${found}`}`,
	);
}

async function askInLines(known: readonly KnownKb[]): Promise<string | undefined> {
	tell(['Which KB?', ...known.map(({path, label}, index) => `  ${index + 1}. ${path}  (${label})`)].join('\n'));
	process.stderr.write(known.length > 0 ? 'A number or a path [1]: ' : 'Its path: ');
	const reader = createInterface({input: process.stdin, terminal: false});
	const {done, value} = await reader[Symbol.asyncIterator]().next();
	reader.close();
	if (done) return undefined;
	const typed = value.trim();
	return known[/^\d*$/.test(typed) ? Number(typed || 1) - 1 : -1]?.path ?? (typed || undefined);
}
