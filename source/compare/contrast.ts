import {type Alignment, hasRivalModifiers, type Slot, slotsOf} from './alignment.ts';
import {areOpposites, exclusiveVerbs, manyValuedVerbs, units} from './lexicon.ts';
import {isDate, isRecord} from './separation.ts';
import {isLiteral, type Token, type TokenKind} from './tokens.ts';

/** The ways in which two claims cannot both be true. */
export const contradictions = ['value', 'number', 'negation', 'opposite', 'swap'] as const;

/** `scope`, `series` and `many` leave both true. `modal` changes the force. `wording` may or may not be a change. */
export type ContrastKind = (typeof contradictions)[number] | 'scope' | 'series' | 'many' | 'modal' | 'wording';

/** How two matching clauses differ, and in which words. */
export type Contrast = {readonly kind: ContrastKind; readonly a: readonly Token[]; readonly b: readonly Token[]};

/** Tests are in order of certainty. Nothing means that the clauses agree. */
export function contrastOf(alignment: Alignment): Contrast | undefined {
	const slots = slotsOf(alignment);
	return (
		swappedRoles(alignment) ??
		oppositeWords(alignment, slots) ??
		changedNumber(alignment, slots) ??
		changedPolarity(alignment, slots) ??
		changedValue(alignment, slots) ??
		changedForce(alignment)
	);
}

/** "A before B" against "B before A". Swapping the two sides of an "and" changes nothing. */
function swappedRoles({a, b, onlyA, onlyB, shared}: Alignment): Contrast | undefined {
	if (onlyA.length + onlyB.length > 1 || shared < 2) return undefined;
	const core = (tokens: readonly Token[]): Token[] =>
		tokens.filter(
			token => !['the', 'a', 'always'].includes(token.kind) && !onlyA.includes(token) && !onlyB.includes(token),
		);
	const [left, right] = [core(a), core(b)];
	if (left.length !== right.length) return undefined;
	const from = left.findIndex((token, index) => token.id !== right[index]?.id);
	const to = left.findLastIndex((token, index) => token.id !== right[index]?.id) + 1;
	if (from === -1) return undefined;
	const [x, y] = [left.slice(from, to), right.slice(from, to)];
	const isSame = (p: readonly Token[], q: readonly Token[]): boolean =>
		p.length === q.length && p.every((token, index) => token.id === q[index]?.id);

	for (const head of [1, 2, 3]) {
		for (const tail of [1, 2, 3]) {
			const [first, middle, last] = [x.slice(0, head), x.slice(head, -tail), x.slice(-tail)];
			const isCrossed = [...first, ...last].every(({isTerm}) => isTerm) && isSame([...last, ...middle, ...first], y);
			const isList = middle.every(({kind}) => kind === 'and' || kind === 'or' || kind === 'comma' || kind === 'is');
			if (isCrossed && !isList) return {kind: 'swap', a: [...first, ...last], b: [...last, ...first]};
		}
	}
	return undefined;
}

function oppositeWords(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const switches = (tokens: readonly Token[]): Token[] => tokens.filter(({text}) => text === 'on');
	const ownA = [...onlyA, ...(switches(a).length > switches(b).length ? switches(a) : [])];
	const ownB = [...onlyB, ...(switches(b).length > switches(a).length ? switches(b) : [])];
	const word = ownA.find(token => ownB.some(other => areOpposites(token, other)));
	const opposite = word && ownB.find(other => areOpposites(word, other));
	if (!word || !opposite) return undefined;

	const words = {a: [word], b: [opposite]};
	if (isNegated(a, b, word) !== isNegated(b, a, opposite)) return {kind: 'wording', ...words};
	const [restA, restB] = [onlyA.filter(token => token !== word), onlyB.filter(token => token !== opposite)];
	const slot = slots.find(({a: own}) => own.includes(word));
	const differsElsewhere = slots.some(other => other !== slot) || hasRivalModifiers(alignment, [word, opposite]);
	const namesItsSubject =
		slot !== undefined && isSubject(slot) && slot.after[0]?.isTerm && slot.after.some(({kind}) => kind === 'is');
	if (differsElsewhere || namesItsSubject || (restA.some(isLiteral) && restB.some(isLiteral)))
		return {kind: 'scope', ...words};
	return {kind: restA.length + restB.length <= shared * 0.75 ? 'opposite' : 'wording', ...words};
}

function changedNumber(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const [numbersA, numbersB] = [onlyA.filter(isQuantity), onlyB.filter(isQuantity)];
	if (numbersA.length === 0 || numbersB.length === 0) return undefined;
	const words = {a: numbersA, b: numbersB};
	const [restA, restB] = [onlyA.filter(token => !isQuantity(token)), onlyB.filter(token => !isQuantity(token))];

	const namesItsSubject = slots.some(slot => isSubject(slot) && slot.a.some(isQuantity)) && slots.length > 1;
	if (isRecord(a) || isRecord(b) || namesItsSubject) return {kind: 'series', ...words};
	const hasOtherSlot = slots.some(slot => !slot.a.some(isQuantity) && !slot.b.some(isQuantity) && isTightSlot(slot, b));
	if (hasOtherSlot || hasRivalModifiers(alignment, []) || (restA.some(isLiteral) && restB.some(isLiteral)))
		return {kind: 'scope', ...words};
	if (slots.some(slot => isManyValued(slot) && !slot.after[0]?.isTerm && slot.before.at(-1)?.kind === 'name'))
		return {kind: 'many', ...words};

	const isReworded = restA.length + restB.length > 0;
	const isSameMeasure = !isReworded || numbersA.some(x => numbersB.some(y => measuresTheSame(x, a, y, b)));
	const isSameTopic = shared / (shared + Math.min(restA.length, restB.length)) >= 0.55;
	return {kind: isSameMeasure && isSameTopic ? 'number' : 'wording', ...words};
}

function changedPolarity(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	if (isNegated(a, b) === isNegated(b, a)) return undefined;
	const words = {a: a.filter(({kind}) => kind === 'negation'), b: b.filter(({kind}) => kind === 'negation')};
	if (slots.some(slot => isTightSlot(slot, b)) || hasRivalModifiers(alignment, [])) return {kind: 'scope', ...words};
	// A denial with a condition of its own is an exception to the rule, not its opposite.
	const isConditional = kindsDiffer(a, b, ['if', 'only']) || kindsDiffer(a, b, ['was']);
	const isBare =
		Math.min(onlyA.length, onlyB.length) === 0 && onlyA.length + onlyB.length <= (shared >= 3 ? 2 : shared - 1);
	return {kind: isBare && !isConditional ? 'negation' : 'wording', ...words};
}

function changedValue(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	if (onlyA.length === 0 || onlyB.length === 0) return undefined;
	const isOneOfMany = [a, b].some(tokens =>
		tokens.some(({kind}) => kind === 'also' || kind === 'may' || kind === 'negation'),
	);
	const [slot] = slots;
	const fillsOneSlot =
		slot &&
		slots.length === 1 &&
		slot.a.length <= 3 &&
		slot.b.length <= 3 &&
		onlyA.length + onlyB.length - slot.a.length - slot.b.length <= 1;
	if (slot && fillsOneSlot) return {kind: kindOfSlot(slot, alignment, isOneOfMany), a: slot.a, b: slot.b};

	const [namesA, namesB] = [onlyA.filter(isLiteral), onlyB.filter(isLiteral)];
	if (namesA.length === 0 || namesB.length === 0)
		return {kind: slots.filter(other => isTightSlot(other, b)).length > 1 ? 'scope' : 'wording', a: onlyA, b: onlyB};
	const words = {a: namesA, b: namesB};
	if (slots.filter(other => isTightSlot(other, b)).length > 1 || hasRivalModifiers(alignment, [...namesA, ...namesB]))
		return {kind: 'scope', ...words};
	if (isOneOfMany || slots.some(isManyValued)) return {kind: 'many', ...words};
	const others = Math.min(onlyA.length - namesA.length, onlyB.length - namesB.length);
	const isValue = (names: readonly Token[], tokens: readonly Token[]): boolean =>
		names.some(name => name.kind === 'name' && followsValueMarker(tokens.slice(0, tokens.indexOf(name))));
	const isSameTopic = shared >= 3 && others <= shared / 3 && !isRecord(a) && !isRecord(b);
	return {kind: isSameTopic && (isValue(namesA, a) || isValue(namesB, b)) ? 'value' : 'wording', ...words};
}

function kindOfSlot(slot: Slot, {a, b, shared}: Alignment, isOneOfMany: boolean): ContrastKind {
	const isNamed = [...slot.a, ...slot.b].some(token => isLiteral(token) || /^\p{Lu}/u.test(token.text));
	if (isRecord(a) || isRecord(b)) return isNamed ? 'series' : 'wording';
	if (isSubject(slot)) {
		const [verb, next] = slot.after;
		const isTheOnlyOne = exclusiveVerbs.has(verb?.key ?? '') || (verb?.kind === 'is' && next?.kind === 'the');
		const opensImperative =
			slot.before.length === 0 &&
			slot.a.length === 1 &&
			slot.a[0]?.kind === 'word' &&
			verb?.kind !== 'is' &&
			!/s$/.test(verb?.text ?? '');
		return isTheOnlyOne && isNamed && !isOneOfMany ? 'value' : opensImperative ? 'wording' : 'scope';
	}
	// A path says where something is kept, and a name what it runs on.
	if (slot.a.some(isPath) !== slot.b.some(isPath)) return 'many';
	if (markerBefore(slot.before)?.kind === 'for') return 'scope';
	if (isOneOfMany || isManyValued(slot)) return isNamed || isTightSlot(slot, b) ? 'many' : 'wording';
	if (!followsValueMarker(slot.before)) return isNamed ? 'many' : 'wording';

	const marker = markerBefore(slot.before);
	// "Uses Redis" leaves room for Postgres. "Uses Redis for sessions" does not.
	if (marker?.kind === 'use')
		return isNamed && (slot.after.some(({isTerm}) => isTerm) || shared >= 3) ? 'value' : 'many';
	const isOneWordEach = slot.a.length === 1 && slot.b.length === 1;
	return isNamed || (isOneWordEach && !/(ed|ing)$/.test(slot.a[0]?.text ?? '')) ? 'value' : 'wording';
}

function changedForce({a, b}: Alignment): Contrast | undefined {
	const modals: TokenKind[] = ['must', 'should', 'may', 'only'];
	const [inA, inB] = [a, b].map(tokens => tokens.filter(({kind}) => modals.includes(kind)));
	if (!inA || !inB) return undefined;
	// A bare command is as strong as "must", so only "may" and "only" stand out against no modal at all.
	const bothHaveOne = inA.length > 0 && inB.length > 0;
	return kindsDiffer(a, b, bothHaveOne ? modals : ['may', 'only']) ? {kind: 'modal', a: inA, b: inB} : undefined;
}

/** Whether a negation falls on what both sides talk about. The one in "use pnpm, not npm" falls on npm alone. */
function isNegated(tokens: readonly Token[], other: readonly Token[], alsoOn?: Token): boolean {
	const denials = tokens.filter((token, index) => {
		if (token.kind !== 'negation' || (tokens[index + 1]?.kind === 'comma' && index === 0)) return false;
		const governed = tokens.slice(index + 1).find(next => next.isTerm && !/^(longer|more|yet|ever)$/.test(next.text));
		const isContrast = /^(without|instead|rather)$/i.test(token.text) || tokens[index - 1]?.kind === 'comma';
		return (
			!governed ||
			governed === alsoOn ||
			other.some(({id}) => id === governed.id) ||
			(!isContrast && index < tokens.length / 2)
		);
	});
	return denials.length > 0;
}

function kindsDiffer(a: readonly Token[], b: readonly Token[], kinds: readonly TokenKind[]): boolean {
	return kinds.some(kind => a.some(token => token.kind === kind) !== b.some(token => token.kind === kind));
}

function isPath({kind, text}: Token): boolean {
	return kind === 'code' && text.includes('/');
}

function isQuantity(token: Token): boolean {
	return (
		token.kind === 'number' ||
		units.has(token.key) ||
		isDate(token) ||
		/^(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?$/.test(token.text)
	);
}

/** Two numbers measure the same thing when they have one shape, and a neighbour in common or no unit to tell them apart. */
function measuresTheSame(x: Token, inA: readonly Token[], y: Token, inB: readonly Token[]): boolean {
	if (x.kind !== 'number' || y.kind !== 'number' || /[:]/.test(x.key) !== /[:]/.test(y.key) || isDate(x) !== isDate(y))
		return false;
	const around = (token: Token, tokens: readonly Token[]): Token[] =>
		[tokens[tokens.indexOf(token) - 1], tokens[tokens.indexOf(token) + 1]]
			.filter(next => next !== undefined)
			.filter(next => next.isTerm || next.kind === 'symbol');
	const [nearX, nearY] = [around(x, inA), around(y, inB)];
	return (
		nearX.some(({id}) => nearY.some(other => other.id === id)) ||
		(nearX.some(({key}) => units.has(key)) && nearY.some(({key}) => units.has(key)))
	);
}

/** The other side has the same word on both sides of the slot, so the sentence was not merely reworded there. */
function isTightSlot(slot: Slot, b: readonly Token[]): boolean {
	const others = b.filter(({kind}) => kind !== 'always');
	const [first, last] = [others.indexOf(slot.b[0] as Token), others.indexOf(slot.b.at(-1) as Token)];
	return slot.before.at(-1)?.id === others[first - 1]?.id && slot.after[0]?.id === others[last + 1]?.id;
}

function isSubject({before, after}: Slot): boolean {
	if (before.every(({kind}) => kind === 'the' || kind === 'a' || kind === 'symbol')) return true;
	const hasVerb = (tokens: readonly Token[]): boolean =>
		tokens.some(({kind}) => ['is', 'was', 'use', 'must', 'should'].includes(kind));
	const opensWithPhrase =
		['in', 'for', 'if'].includes(before[0]?.kind ?? '') && !before.some(({kind}) => kind === 'comma');
	return (
		!hasVerb(before) &&
		(opensWithPhrase ||
			exclusiveVerbs.has(after[0]?.key ?? '') ||
			['is', 'was'].includes(after.find(({isTerm}) => !isTerm)?.kind ?? ''))
	);
}

function isManyValued({before, after}: Slot): boolean {
	const verbs = before.filter(({isTerm}) => isTerm).slice(-2);
	const isListening = verbs.some(({key}) => key === 'listen') && before.some(({text}) => text === 'on');
	const isOwnedBy = markerBefore(before)?.kind === 'by';
	const isOneAmongOthers =
		before.at(-1)?.kind === 'a' ||
		(markerBefore(before)?.kind === 'use' && after[0]?.text === 'as' && after[1]?.kind === 'a');
	return (
		isOneAmongOthers ||
		(!isListening &&
			!isOwnedBy &&
			markerBefore(before)?.kind !== 'is' &&
			verbs.some(({key}) => manyValuedVerbs.has(key)))
	);
}

/** The word before a value, passing over articles and a capitalised word that is part of the same name. */
function markerBefore(before: readonly Token[]): Token | undefined {
	return before.findLast(({kind}) => kind !== 'the' && kind !== 'name' && kind !== 'always');
}

function followsValueMarker(before: readonly Token[]): boolean {
	const marker = markerBefore(before);
	return (
		marker !== undefined &&
		(['is', 'in', 'to', 'by', 'from', 'use'].includes(marker.kind) ||
			/^([:=|]|prefers?|called|named)$/.test(marker.text))
	);
}
