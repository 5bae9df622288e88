/** Computes a value once for each object, and forgets it with the object. Meant for immutable notes and drafts. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	const cache = new WeakMap<Key, Value>();
	return key => {
		const known = cache.get(key);
		if (known !== undefined || cache.has(key)) return known as Value;
		const value = compute(key);
		cache.set(key, value);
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
