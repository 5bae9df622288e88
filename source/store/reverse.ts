import {applyPatch, structuredPatch} from 'diff';
import {decode, encode} from '../note/encoding.ts';
import {lineSplices} from '../note/line-splices.ts';
import {applySplices, insertAt} from '../note/splice.ts';
import {haveSameBytes, type Snapshot} from './disk.ts';
import type {Write} from './run-record.ts';

/** `clean`: nobody touched the file since. `merged`: later edits were kept. `left`: they are in the way. */
type Reversal = {readonly outcome: 'clean' | 'merged'; readonly write: Write} | {readonly outcome: 'left' | 'already'};

/** A file before the run, after it, and now. */
type Texts = Readonly<Record<'before' | 'after' | 'now', string>>;

const maxEditLength = 5000;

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
		const texts = {before: decode(before).text, after: decode(after).text, now: current.text};
		const text = reverseAroundAdditions(texts) ?? reverseByPatch(texts);
		return text === undefined ? undefined : encode({text, format: current.format});
	} catch {
		return undefined;
	}
}

function reverseByPatch({before, after, now}: Texts): string | undefined {
	const patch = structuredPatch('', '', after, before, '', '', {context: 1, maxEditLength});
	const text = patch ? applyPatch(now, patch, {autoConvertLineEndings: false}) : false;
	return text === false ? undefined : text;
}

/** An agent adds its entry right beside the line that a run removed, where no patch applies. Added lines are never in the way. */
function reverseAroundAdditions({before, after, now}: Texts): string | undefined {
	const base = withFinalNewline(after);
	const added = lineSplices(base, withFinalNewline(now), maxEditLength);
	if (after === '' || !added?.every(({from, to}) => from === to)) return undefined;
	// An append leaves every earlier line alone, so it needs no diff of the run, however large that was.
	const isAppended = withFinalNewline(now).startsWith(base);
	const restored = isAppended
		? [{from: 0, to: base.length, text: withFinalNewline(before)}]
		: lineSplices(base, withFinalNewline(before), maxEditLength);
	const additions = isAppended ? [insertAt(base.length, withFinalNewline(now).slice(base.length))] : added;
	if (!restored || restored.some(splice => additions.some(({from}) => splice.from < from && from < splice.to)))
		return undefined;
	const text = applySplices(base, [...restored, ...additions]);
	return now.endsWith('\n') ? text : text.slice(0, -1);
}

function withFinalNewline(text: string): string {
	return text.endsWith('\n') ? text : `${text}\n`;
}
