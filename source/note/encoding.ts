import {isUtf8} from 'node:buffer';

/** How a file stores its text. Keeping it lets an edited file be written back as it was found. */
export type TextFormat = {
	readonly encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
	readonly bom: boolean;
	readonly lineEnd: '\n' | '\r\n';
};

export type DecodedText = {readonly text: string; readonly format: TextFormat};

export const defaultFormat: TextFormat = {encoding: 'utf-8', bom: false, lineEnd: '\n'};

// Bytes 0x80 to 0x9f. Node's own decoder reads this encoding as Latin-1 in some releases.
const windowsCharacters = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const windowsCharacter = new RegExp(`[${windowsCharacters}]`, 'g');

/**
 * Decodes so that `encode` gives the same bytes back. Uniform line ends become `\n`; mixed ones stay in the text.
 * Throws, with the cause in plain words, when the bytes are not text in a supported encoding.
 */
export function decode(bytes: Buffer): DecodedText {
	const encoding = detectEncoding(bytes);
	const raw = decodeAs(bytes, encoding);
	if (raw.includes('\0')) throw new Error('it holds binary data, not text');
	const bom = raw.startsWith('\ufeff');
	const text = bom ? raw.slice(1) : raw;
	const lineEnd = text.includes('\r\n') && !/(?<!\r)\n|\r(?!\n)/.test(text) ? '\r\n' : '\n';
	return {text: lineEnd === '\n' ? text : text.replaceAll(lineEnd, '\n'), format: {encoding, bom, lineEnd}};
}

export function encode({text, format}: DecodedText): Buffer {
	const raw = (format.bom ? '\ufeff' : '') + text.replaceAll('\n', format.lineEnd);
	switch (format.encoding) {
		case 'utf-8':
			return Buffer.from(raw);
		case 'utf-16le':
			return Buffer.from(raw, 'utf16le');
		case 'utf-16be':
			return Buffer.from(raw, 'utf16le').swap16();
		case 'windows-1252':
			// Changing the encoding is better than dropping a character that it cannot hold.
			return encodeWindows(raw) ?? Buffer.from(raw);
	}
}

function detectEncoding(bytes: Buffer): TextFormat['encoding'] {
	const mark = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : '';
	if (mark === 'fffe') return 'utf-16le';
	if (mark === 'feff') return 'utf-16be';
	if (isUtf8(bytes)) return 'utf-8';
	// Western text has its accents a few at a time. Long runs, a high share or UTF-8 pairs mean some other encoding.
	const text = bytes.toString('latin1');
	const isDense = text.replace(/[^\x80-\xff]/g, '').length > Math.max(3, text.length * 0.3);
	if (isDense || /[\x80-\xff]{5}|[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|^\xef\xbb\xbf/.test(text)) {
		throw new Error('it is not valid UTF-8, UTF-16 or Windows-1252; save it as UTF-8');
	}
	return 'windows-1252';
}

function decodeAs(bytes: Buffer, encoding: TextFormat['encoding']): string {
	switch (encoding) {
		case 'utf-8':
			return bytes.toString();
		case 'utf-16le':
			return bytes.toString('utf16le');
		case 'utf-16be':
			return Buffer.from(bytes).swap16().toString('utf16le');
		case 'windows-1252':
			return bytes
				.toString('latin1')
				.replace(/[\x80-\x9f]/g, byte => windowsCharacters.charAt(byte.charCodeAt(0) - 0x80));
	}
}

function encodeWindows(text: string): Buffer | undefined {
	const latin1 = text.replace(windowsCharacter, character =>
		String.fromCharCode(0x80 + windowsCharacters.indexOf(character)),
	);
	return /[^\0-\xff]/.test(latin1) ? undefined : Buffer.from(latin1, 'latin1');
}
