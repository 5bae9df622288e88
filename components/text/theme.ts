import chalk from 'chalk';

/** The terminal's own sixteen colours, so that any theme, light or dark, stays readable. */
export const tones = {
	plain: String,
	strong: chalk.bold,
	muted: chalk.dim,
	accent: chalk.cyan,
	selected: chalk.bold.cyan,
	badge: chalk.bold.inverse.cyan,
	good: chalk.green,
	caution: chalk.yellow,
	bad: chalk.red,
	model: chalk.magenta,
	addedWords: chalk.green.inverse,
	removedWords: chalk.red.inverse,
	disputedWords: chalk.yellow.inverse,
} as const satisfies Record<string, (text: string) => string>;

export type Tone = keyof typeof tones;

const bracketsByTone: Partial<Record<Tone, readonly [string, string]>> = {
	addedWords: ['{+', '+}'],
	removedWords: ['[-', '-]'],
	disputedWords: ['»', '«'],
	badge: ['[', ']'],
};

/** Without colour, brackets carry the emphasis that means something. */
export function emphasise(text: string, tone: Tone): string {
	const brackets = chalk.level === 0 && bracketsByTone[tone];
	return brackets ? text.replace(/\S(.*\S)?/, words => brackets[0] + words + brackets[1]) : text;
}
