import path from 'node:path';
import {showCorrections} from '../../components/correct/Correct.tsx';
import type {Detour} from '../../components/review/session.ts';
import {readKbToChange} from '../../source/run/read-kb.ts';
import {itemsForFinding} from '../../source/stages/correct/review.ts';
import {dayOf} from '../../source/support/days.ts';
import {describeError} from '../../source/support/errors.ts';
import {runEditor} from '../cli/editor.ts';
import type {PassFlags} from '../cli/flags.ts';
import {warn} from '../cli/output.ts';
import {applyCorrections} from '../correct/apply.ts';

/** Does what the owner left the review for. A correction is a run of its own. A failure must not cost them their answers. */
export async function takeDetour(
	root: string,
	detour: Exclude<Detour, {kind: 'ask'}>,
	flags: PassFlags,
): Promise<void> {
	try {
		if (detour.kind === 'edit') return runEditor(path.join(root, detour.path), detour.line);
		const loaded = await readKbToChange(root, flags, warn);
		const items = detour.finding ? itemsForFinding(loaded, detour.finding) : [];
		const outcome = await showCorrections(loaded, dayOf(Date.now()), items.length > 0 ? {items} : {});
		if (outcome) await applyCorrections(outcome, flags);
	} catch (error) {
		warn(describeError(error));
	}
}
