import {type Claim, isRuleLabel, labelOf, removeClaims} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph, replaceRange, type Splice} from '../../note/splice.ts';
import {type Removal, removal} from '../../pass/proposal.ts';

/** The marks that a passage closes and did not open, and those that it opens and does not close. */
type LooseMarks = {readonly closing: string; readonly opening: string};

/** Code and escapes, which hold no marks, and then the marks of emphasis, links and inline HTML. */
const marks = /`+[^`]{1,2000}`+|\\.|\*{1,3}|_{1,3}|~~|\[|\](?:\([^()\s]{0,500}\))?|<\/?[a-z]{1,10}>/g;

/** Some splices of a note, and the claims that they take away or change. */
type Cut = {readonly splices: readonly Splice[]; readonly removes: readonly Removal[]};

/** Puts a pointer in place of some claims of a note, given in order. Markup that reaches beyond them stays whole. */
export function replacePassages(note: Note, claims: readonly Claim[], pointer: string): Cut {
	const rows = claims.filter(({block}) => block.kind === 'row');
	const runs = runsOf(
		note,
		claims.filter(({block}) => block.kind !== 'row'),
	);
	return cutOf(note, claims, [
		...removeClaims(note.text, note.claims, rows),
		...runs.map(run => replaceRun(note, run, pointer)),
		...(runs.length === 0 ? [appendParagraph(note.text, pointer)] : []),
	]);
}

/** Takes a claim out, and leaves only the markup that reaches beyond it. */
export function removePassage(note: Note, claim: Claim): Cut {
	const {closing, opening} = looseMarksIn(claim.text);
	const isEntangled = (closing && neighbourOf(note, claim, -1)) || (opening && neighbourOf(note, claim, 1));
	const splices = isEntangled ? [replaceRun(note, [claim, claim], '')] : removeClaims(note.text, note.claims, [claim]);
	return cutOf(note, [claim], splices);
}

/** A neighbour that takes over a mark has changed too. */
function cutOf(note: Note, claims: readonly Claim[], splices: readonly Splice[]): Cut {
	const changed = note.claims.filter(
		claim =>
			claims.includes(claim) ||
			splices.some(({from, to, text}) => text.trim() !== '' && from < to && (from === claim.to || to === claim.from)),
	);
	return {splices, removes: changed.map(({text}) => removal(note, text))};
}

/** The first and last of each run of sentences that follow each other in a block. */
function runsOf(note: Note, claims: readonly Claim[]): [Claim, Claim][] {
	const runs: [Claim, Claim][] = [];
	for (const claim of claims) {
		const run = runs.at(-1);
		if (run && neighbourOf(note, run[1], 1) === claim) run[1] = claim;
		else runs.push([claim, claim]);
	}
	return runs;
}

function replaceRun(note: Note, [first, last]: readonly [Claim, Claim], pointer: string): Splice {
	const [previous, next] = [neighbourOf(note, first, -1), neighbourOf(note, last, 1)];
	// A label belongs to the whole paragraph.
	const label = labelOf(first.text);
	const from = first.from + (next || isRuleLabel(label) ? label.length : 0);
	const {closing, opening} = looseMarksIn(note.text.slice(from, last.to));
	const closes = previous && closing;
	const opens = next && opening;
	const text = [closes ? closing : '', pointer, opens ? opening : ''].filter(Boolean).join(' ');
	return replaceRange({from: closes ? previous.to : from, to: opens ? next.from : last.to}, text);
}

function neighbourOf({claims}: Note, claim: Claim, step: 1 | -1): Claim | undefined {
	const neighbour = claims[claims.indexOf(claim) + step];
	return neighbour?.block === claim.block ? neighbour : undefined;
}

function looseMarksIn(text: string): LooseMarks {
	const open: string[] = [];
	let closing = '';
	for (const {0: found, index} of text.matchAll(marks)) {
		const [before, after] = [text[index - 1] ?? ' ', text[index + found.length] ?? ' '];
		const isEmphasis = /^[*_~]/.test(found);
		const isInWord = found.startsWith('_') && /[\p{L}\p{N}]{2}/u.test(before + after);
		if (/^[`\\]/.test(found) || isInWord || (isEmphasis && (before + after).trim() === '')) continue;
		const mayClose = isEmphasis ? before.trim() !== '' : /^(\]|<\/)/.test(found);
		const mayOpen = isEmphasis ? after.trim() !== '' && !/[.,;:!?)]/.test(after) : !mayClose;
		// `***` may close a bold and an italic that were opened apart.
		for (const mark of isEmphasis ? found : [found]) {
			const place = mayClose ? open.lastIndexOf(mark.startsWith(']') ? '[' : mark.replace('/', '')) : -1;
			if (place !== -1) open.splice(place, 1);
			else if (mayOpen) open.push(mark);
			else closing += mark;
		}
	}
	return {closing, opening: open.join('')};
}
