const millisecondsPer: Readonly<Record<string, number>> = {
	s: 1000,
	m: 60_000,
	h: 3_600_000,
	d: 86_400_000,
	w: 604_800_000,
};

/** `90m`, `1.5d` or `1h30m` in milliseconds, or nothing for any other text. */
export function readDuration(typed: string): number | undefined {
	const text = typed.toLowerCase().replace(/\s/g, '');
	const parts = [...text.matchAll(/(\d+(?:\.\d+)?)([smhdw])/gy)];
	if (parts.length === 0 || parts.map(([part]) => part).join('') !== text) return undefined;
	return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (millisecondsPer[unit] ?? 0), 0);
}
