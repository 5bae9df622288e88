export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
	const group = groups.get(key);
	if (group) group.push(value);
	else groups.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
	const groups = new Map<Key, Value[]>();
	for (const value of values) addTo(groups, keyOf(value), value);
	return groups;
}

export function unique<Value>(values: Iterable<Value>): Value[] {
	return [...new Set(values)];
}

/** Keeps the first value for each key. */
export function uniqueBy<Value>(values: Iterable<Value>, keyOf: (value: Value) => unknown): Value[] {
	const firsts = new Map<unknown, Value>();
	for (const value of values) {
		const key = keyOf(value);
		if (!firsts.has(key)) firsts.set(key, value);
	}
	return [...firsts.values()];
}

/** The first value with the highest score. */
export function maxBy<Value>(values: Iterable<Value>, scoreOf: (value: Value) => number): Value | undefined {
	let best: Value | undefined;
	let bestScore = Number.NEGATIVE_INFINITY;
	for (const value of values) {
		const score = scoreOf(value);
		if (score > bestScore) {
			best = value;
			bestScore = score;
		}
	}
	return best;
}

export function sumBy<Value>(values: Iterable<Value>, amountOf: (value: Value) => number): number {
	let sum = 0;
	for (const value of values) sum += amountOf(value);
	return sum;
}

/** As many values, from the first, as there is room for. */
export function firstThatFit<Value>(values: readonly Value[], room: number, sizeOf: (value: Value) => number): Value[] {
	let left = room;
	const end = values.findIndex(value => {
		left -= sizeOf(value);
		return left < 0;
	});
	return values.slice(0, end === -1 ? undefined : end);
}

export function countShared<Value>(a: ReadonlySet<Value>, b: ReadonlySet<Value>): number {
	if (a.size > b.size) return countShared(b, a);
	let count = 0;
	for (const value of a) if (b.has(value)) count++;
	return count;
}

/** How many numbers of a sorted list are less than a value. */
export function countBelow(sorted: ArrayLike<number>, value: number): number {
	let low = 0;
	let high = sorted.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((sorted[middle] ?? value) < value) low = middle + 1;
		else high = middle;
	}
	return low;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
	return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Orders by code unit, so that results do not depend on the machine's locale. */
export function compareText(a: string, b: string): number {
	return a < b ? -1 : Number(a > b);
}
