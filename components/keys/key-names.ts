import type {Key} from 'ink';

const namesByFlag = {
	upArrow: 'up',
	downArrow: 'down',
	leftArrow: 'left',
	rightArrow: 'right',
	pageUp: 'pageup',
	pageDown: 'pagedown',
	home: 'home',
	end: 'end',
	backspace: 'backspace',
	// Ink takes the byte that most keyboards send for Backspace to mean Delete.
	delete: 'backspace',
} as const satisfies Partial<Record<keyof Key, string>>;

const namesByCharacter: Readonly<Record<string, string>> = {
	'\r': 'enter',
	'\n': 'enter',
	'\t': 'tab',
	'\b': 'backspace',
	'\x7f': 'backspace',
	'\x1b': 'esc',
};

/** What is left of an escape sequence that Ink does not know, such as a focus or paste mark. */
const unknownSequence = /^\[[\d;?<]*[A-Za-z~]$/;

/** The keys in one of Ink's input events, which holds several when they arrived together. A character names itself. */
export function keyNames(input: string, key: Key): string[] {
	const named = Object.entries(namesByFlag).find(([flag]) => key[flag as keyof Key]);
	if (named) return [named[1]];
	if (key.tab) return [key.shift ? 'shift+tab' : 'tab'];
	if (key.ctrl) return [`ctrl+${input}`];
	if (unknownSequence.test(input)) return [];
	// Esc with another key close behind looks like Alt and that key.
	return [...(key.meta ? ['esc'] : []), ...[...input.replaceAll('\r\n', '\r')].map(nameOf)];
}

function nameOf(character: string): string {
	const code = character.charCodeAt(0);
	return namesByCharacter[character] ?? (code < 0x20 ? `ctrl+${String.fromCharCode(code + 0x60)}` : character);
}
