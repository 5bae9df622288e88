/** Whether a person is at a terminal that can show the full-screen interface. */
export function hasTerminal(): boolean {
	return Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== 'dumb';
}

export function usesScreen({plain}: {readonly plain?: boolean}): boolean {
	return hasTerminal() && !plain;
}
