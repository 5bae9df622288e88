import {applyPatch, structuredPatch} from 'diff';
import {decode, encode} from '../note/encoding.ts';
import {haveSameBytes, type Snapshot} from './disk.ts';
import type {Write} from './run-record.ts';

/** `clean`: nobody touched the file since. `merged`: later edits were kept. `left`: they are in the way. */
type Reversal = {readonly outcome: 'clean' | 'merged'; readonly write: Write} | {readonly outcome: 'left' | 'already'};

/** Works out how to take back one write, given the file as it is now. */
export function reverse({path, before, after}: Write, now: Snapshot | undefined): Reversal {
	if (haveSameBytes(now?.bytes, after?.bytes)) return {outcome: 'clean', write: {path, before: now, after: before}};
	if (haveSameBytes(now?.bytes, before?.bytes)) return {outcome: 'already'};
	const bytes = before && after && now && reverseAroundEdits(before.bytes, after.bytes, now.bytes);
	return now && bytes ? {outcome: 'merged', write: {path, before: now, after: {...now, bytes}}} : {outcome: 'left'};
}

function reverseAroundEdits(before: Buffer, after: Buffer, now: Buffer): Buffer | undefined {
	try {
		const current = decode(now);
		const patch = structuredPatch('', '', decode(after).text, decode(before).text, '', '', {
			context: 1,
			maxEditLength: 5000,
		});
		const text = patch ? applyPatch(current.text, patch, {autoConvertLineEndings: false}) : false;
		return text === false ? undefined : encode({text, format: current.format});
	} catch {
		return undefined;
	}
}
