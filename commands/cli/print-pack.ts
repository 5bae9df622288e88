import type {Packed} from '../../source/recall/entries.ts';
import {formatNumber, plural} from '../../source/support/text.ts';
import {printJson, tell} from './output.ts';

/** An agent's shell tool reads stderr too, and ten thousand names would undo the budget. */
const maxNamed = 200;

export function printPack({pack, leftOut}: Packed<unknown>): void {
	printJson(pack);
	if (leftOut.length === 0) return;
	const rest = leftOut.length > maxNamed ? ` and ${formatNumber(leftOut.length - maxNamed)} more` : '';
	tell(`Left out for the budget (${plural(leftOut.length, 'note')}): ${leftOut.slice(0, maxNamed).join(', ')}${rest}`);
}
