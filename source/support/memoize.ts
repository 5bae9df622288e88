/** An object that holds its own memoized values. Dozens of large weak maps are slow to read and to collect. */
export class MemoHolder {
	readonly #memos: unknown[] = [];

	static memosOf(key: object): unknown[] | undefined {
		return #memos in key ? key.#memos : undefined;
	}
}

let slotCount = 0;

/** Stands in a slot for `undefined`. */
const nothing = Symbol('nothing');

/**
 * Computes a value once for each object, and forgets it with the object. Meant for immutable notes and drafts. Each
 * such function takes a slot in every `MemoHolder` for good, so one that is made again and again is `memoizeWeakly`'s.
 */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	const forOthers = memoizeWeakly(compute);
	let slot: number | undefined;
	return key => {
		const memos = MemoHolder.memosOf(key);
		if (!memos) return forOthers(key);
		slot ??= slotCount++;
		const known = memos[slot];
		if (known !== undefined) return (known === nothing ? undefined : known) as Value;
		const value = compute(key);
		memos[slot] = value === undefined ? nothing : value;
		return value;
	};
}

/** As `memoize`, and the values go with the function too. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	const cache = new WeakMap<Key, Value>();
	return key => {
		const known = cache.get(key);
		if (known !== undefined || cache.has(key)) return known as Value;
		const value = compute(key);
		cache.set(key, value);
		return value;
	};
}

/** The same for two objects, in that order. */
export function memoizePair<Key extends object, Value>(compute: (a: Key, b: Key) => Value): (a: Key, b: Key) => Value {
	const byFirst = memoize((a: Key) => memoizeWeakly((b: Key) => compute(a, b)));
	return (a, b) => byFirst(a)(b);
}

const maxTexts = 10_000;

/** Keeps only the latest value, for one that is large and is asked for many times in a row. */
export function memoizeLast<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	let last: {key: Key; value: Value} | undefined;
	return key => {
		if (!last || last.key !== key) last = {key, value: compute(key)};
		return last.value;
	};
}

/** Computes a value once for each text, and starts afresh when it holds many. Meant for texts that notes repeat, such as keys and dates. */
export function memoizeText<Text extends string, Value>(compute: (text: Text) => Value): (text: Text) => Value {
	const cache = new Map<Text, Value>();
	return text => {
		const known = cache.get(text);
		if (known !== undefined) return known;
		const value = compute(text);
		if (cache.size === maxTexts) cache.clear();
		cache.set(text, value);
		return value;
	};
}

/** Computes a value on first use. */
export function lazy<Value>(compute: () => Value): () => Value {
	let result: {value: Value} | undefined;
	return () => {
		result ??= {value: compute()};
		return result.value;
	};
}
