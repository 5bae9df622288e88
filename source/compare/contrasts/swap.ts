import type {Alignment} from '../alignment.ts';
import type {Token} from '../tokens.ts';
import type {Contrast} from './contrast.ts';

/** "A before B" against "B before A". Swapping the two sides of an "and" changes nothing. */
export function swappedRoles({a, b, onlyA, onlyB, shared}: Alignment): Contrast | undefined {
	if (onlyA.length + onlyB.length > 1 || shared < 2) return undefined;
	const core = (tokens: readonly Token[]): Token[] =>
		tokens.filter(
			token => !['the', 'a', 'always'].includes(token.kind) && !onlyA.includes(token) && !onlyB.includes(token),
		);
	const [left, right] = [core(a), core(b)];
	const determiners = (tokens: readonly Token[]): string =>
		tokens
			.filter(({kind}) => kind === 'the' || kind === 'always')
			.map(({kind}) => kind)
			.join();
	// When a phrase takes its determiner along it has only been put first, as German does for emphasis.
	const isFronted = determiners(a) !== determiners(b) && determiners(a).length === determiners(b).length;
	if (left.length !== right.length || isFronted) return undefined;
	const from = left.findIndex((token, index) => token.id !== right[index]?.id);
	const to = left.findLastIndex((token, index) => token.id !== right[index]?.id) + 1;
	if (from === -1) return undefined;
	const [x, y] = [left.slice(from, to), right.slice(from, to)];
	const isSame = (p: readonly Token[], q: readonly Token[]): boolean =>
		p.length === q.length && p.every((token, index) => token.id === q[index]?.id);

	for (const head of [1, 2, 3]) {
		for (const tail of [1, 2, 3]) {
			const [first, middle, last] = [x.slice(0, head), x.slice(head, -tail), x.slice(-tail)];
			const isCrossed =
				[first, last].every(part => part[0]?.isTerm && part.at(-1)?.isTerm) &&
				isSame([...last, ...middle, ...first], y);
			const isList = middle.every(({kind}) => kind === 'and' || kind === 'or' || kind === 'comma' || kind === 'is');
			if (isCrossed && !isList) return {kind: 'swap', a: [...first, ...last], b: [...last, ...first]};
		}
	}
	return undefined;
}
