// A label that is given a value: in a variable, a flag, a header, a query, JSON, YAML, TOML, XML or code.
import type {Label} from './labels.ts';
import {type Match, valuePattern} from './match.ts';
import {looksRandom} from './randomness.ts';
import {isKeyLike, isLiteral, isPasswordLike} from './values.ts';

const separators = [
	// `name: `, `"name" = `, `**name:** `, `["name"] => `, and a typed `name: string = `
	String.raw`\\?["'*\x60\]]{0,3}(?:: ?[A-Za-z&]{3,8}(?= =))?[ \t]{0,20}(?::=|=>|[:=：](?![:=]))(?:\*\*|__)?[ \t]{0,20}(?:[|>]-?\n[ \t]{1,20})?(?:\*\*)?`,
	// `<name>`, `key="name" value=`, and `name: NAME` above `value: `
	String.raw`>|["']?\s{1,20}value(?:=|: )`,
	// `set("name", "`
	`["'], ?(?=["'])`,
	// `passphrase is "`, whose words only their quotes hold together
	'(?<=phrase) (?:is|was) (?=["`])',
];
const assignment = new RegExp(`(?:${separators.join('|')})${valuePattern}`, 'dy');
const flagValue = new RegExp(`(?:=| {1,4}(?!-))${valuePattern}`, 'dy');

/** Where the next parameter of a query or a connection string starts, or an element closes. */
const nextField = /[&;,][A-Za-z][\w .-]{0,30}=|;[A-Z][a-z]+$|<\//;

/** In `sed 's/^DB_PASS=//p'` and `grep 'DB_PASS=' .env`, the name is what a command looks for. */
const searchOpening = /[\^/|#"']$/;
const searchRest = /^(?:=|: ?)(?:[/|#\\.([]|["'][\s,)])/;

export function findAssigned(text: string, label: Label): Match[] {
	const isFlag = label.name.startsWith('-');
	const pattern = isFlag ? flagValue : assignment;
	pattern.lastIndex = label.to;
	const [from, end] = pattern.exec(text)?.indices?.[1] ?? [];
	if (from === undefined) return [];

	if (
		searchOpening.test(text.slice(Math.max(0, label.from - 4), label.from)) &&
		searchRest.test(text.slice(label.to, label.to + 3))
	)
		return [];

	const separator = text.slice(label.to, from);
	const whole = text.slice(from, end);
	const value = /["']$|^: $/.test(separator) ? whole : (whole.split(nextField, 1)[0] ?? '');
	const to = from + value.length;
	return isSecret(label, separator, value, text.slice(to, to + 20)) ? [{from, to, kind: label.kind}] : [];
}

function isSecret(label: Label, separator: string, value: string, after: string): boolean {
	const isSetting = separator === '=' && /^[A-Z\d_]+$/.test(label.name);
	if (label.kind === 'key') {
		if (label.isVague) return looksRandom(value) && isKeyLike(value) && value.length >= minBareKeyLength;
		return isKeyLike(value) || (isSetting && /^[a-z]{12,}$/i.test(value) && isLiteral(value));
	}
	if (isPasswordLike(value)) return !label.isVague || !/^[a-z]+(?:[-_/]\w+)+$/.test(value);
	if (/^pin$/i.test(label.name)) return /^\d{4,8}$/.test(value);
	return !label.isVague && isLiteral(value) && (isSetting || isPlainlyValue(label, separator, value, after));
}

/** The key of a map or a cache is seldom as long as the shortest generated one. */
const minBareKeyLength = 16;

/** A plain word may as well be a variable, a type or the start of a sentence, so what stands around it decides. */
function isPlainlyValue({name}: Label, separator: string, value: string, after: string): boolean {
	if (/^["'],/.test(separator)) return false;
	if (/["'“‘«„「]$/.test(separator)) return true;
	if (separator.endsWith('`')) return !/\s/.test(value) || /phrase/i.test(name);
	if (separator === '>') return after.startsWith('</');
	if (!/^[!-~]+$/.test(value) || /^[a-z]+(?:[A-Z_]|(?:ed|ing|ly|able)$)|(?:Str(?:ing)?|Field|Type|Bytes)$/.test(value))
		return false;
	if (separator === '=') return /^(?:$|[\s&"'`]|;\S)/.test(after);
	if (name.startsWith('-')) return /^(?:$|[\n`]| -| \\)/.test(after);
	return /^(?:\.?[ \t]*(?:\r?\n|$)|`)/.test(after) && !/^\d{1,3}$/.test(value);
}
