export function plural(count: number, noun: string, nouns = `${noun}s`): string {
	return `${formatNumber(count)} ${count === 1 ? noun : nouns}`;
}

/** Groups thousands without `Intl`, which takes longer to start than a small pass takes to run. */
export function formatNumber(count: number): string {
	return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function oneLine(text: string): string {
	return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** The matches of a global pattern that never matches nothing. `matchAll` copies its pattern, which takes longer than it takes to search a sentence. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
	const matches: RegExpExecArray[] = [];
	for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
	return matches;
}

export function isAscii(text: string): boolean {
	return !/[^\0-\x7f]/.test(text);
}

/** Cuts to `length` characters, at a word's end where one is near. */
export function shorten(text: string, length: number): string {
	const line = oneLine(text);
	if (line.length <= length) return line;
	const characters = [...line.slice(0, length * 2 + 2)];
	if (characters.length <= length) return characters.join('');
	const cut = characters.slice(0, length - 1).join('');
	const lastSpace = cut.lastIndexOf(' ');
	return `${lastSpace > cut.length * 0.7 ? cut.slice(0, lastSpace) : cut}…`;
}

export function capitalize(text: string): string {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Shows control and text-direction characters as symbols, so that a note cannot drive the terminal. */
export function printable(text: string): string {
	return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, character => {
		const code = character.charCodeAt(0);
		return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
	});
}

/** About four characters a token in alphabetic scripts, and one in CJK. */
export function estimateTokens(text: string): number {
	const wide = text.match(/[\u3000-\u9fff\uac00-\ud7af]/g)?.length ?? 0;
	return Math.ceil((text.length - wide) / 4) + wide;
}

/** A set from a list written as plain words. */
export function wordSet(words: string): ReadonlySet<string> {
	return new Set(words.split(/\s+/).filter(Boolean));
}

/** An argument that can be pasted into this platform's shell. */
export function shellQuote(argument: string): string {
	if (process.platform === 'win32') return quoteForWindows(argument);
	return /^[\w@%+=:,./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;
}

/** Double quotes suit cmd, PowerShell and Git Bash alike. Text that one of them would expand is quoted for PowerShell. */
function quoteForWindows(argument: string): string {
	if (/^[\w+=:./-]+$/.test(argument)) return argument;
	return /["“”„$`%]|\\$/.test(argument) ? `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${argument}"`;
}

/** A pattern that matches exactly this text. */
export function escapeRegExp(text: string): string {
	return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Nothing, if the text is not JSON. */
export function parseJson(text: string): unknown {
	try {
		return JSON.parse(text);
	} catch {
		return undefined;
	}
}
