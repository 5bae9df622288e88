import {hints, secretPatterns} from './patterns.ts';
import {findSecretlintTokens, type TokenMatch} from './secretlint.ts';

/** `isCertain` means a known format with a random-looking tail, which is safe to redact unattended. */
type Secret = TokenMatch & {readonly isCertain: boolean};

/** For frontmatter, where brackets would be read as a list. */
export const bareRedactionMark = 'REDACTED';

export const redactionMark = `[${bareRedactionMark}]`;

const placeholder =
	/^[$<{[(%*…]|\.{3}|…|x{4}|\*{3}|example|your[_-]|[_-]here\b|changeme|placeholder|redacted|dummy|^(pass(word|wd)?|pwd|secret|token|user)$/i;

/** The secrets in a text, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
	const mayHold = {token: hints.token.test(text), named: hints.named.test(text)};
	if (!mayHold.token && !mayHold.named) return [];
	const tokens = (mayHold.token ? findSecretlintTokens(text) : [])
		.filter(({from, to}) => !placeholder.test(text.slice(from, to)))
		.map(match => ({...match, isCertain: looksRandom(text.slice(match.from, match.to))}));

	for (const {kind, basis, pattern} of secretPatterns.filter(each => mayHold[each.basis])) {
		for (const match of text.matchAll(pattern)) {
			const [from, to] = match.indices?.[1] ?? [0, 0];
			const value = text.slice(from, to);
			if (kind !== 'private key' && placeholder.test(value)) continue;
			if (
				basis === 'named' ? isNamedSecret(value, text.slice(match.index, from), text.slice(to, to + 3)) : !isSlug(value)
			) {
				tokens.push({from, to, kind, isCertain: basis === 'token' && looksRandom(value)});
			}
		}
	}
	return joinOverlaps(tokens);
}

/** Every text that dream shows, logs or sends passes through here, before it is shortened. */
export function maskSecrets(text: string): string {
	let masked = '';
	let position = 0;
	for (const {from, to} of findSecrets(text)) {
		// Keeping the line breaks keeps line numbers and diffs in step.
		masked += text.slice(position, from) + redactionMark + text.slice(from, to).replace(/[^\n]/g, '');
		position = to;
	}
	return masked + text.slice(position);
}

function joinOverlaps(secrets: readonly Secret[]): Secret[] {
	const joined: Secret[] = [];
	for (const secret of secrets.toSorted((a, b) => a.from - b.from)) {
		const last = joined.at(-1);
		if (!last || secret.from >= last.to) joined.push(secret);
		else
			joined[joined.length - 1] = {
				...(secret.isCertain && !last.isCertain ? secret : last),
				from: last.from,
				to: Math.max(last.to, secret.to),
			};
	}
	return joined;
}

function looksRandom(value: string): boolean {
	const classes = [/[a-z]/, /[A-Z]/, /\d/].filter(pattern => pattern.test(value.slice(4))).length;
	return value.length >= 12 && classes >= 2 && new Set(value).size >= 10 && !isSlug(value);
}

/** Words with hyphens, such as a branch called `sk-learn-upgrade-for-2026`. */
function isSlug(value: string): boolean {
	return /^[a-z]+(?:[-_.](?:[a-z]{1,14}\d{0,2}|\d{1,4})){2,}$/.test(value) && !/^[sr]k_(live|test)_/.test(value);
}

/** Tells a value from the name of a variable, a path, code, or the rest of a sentence. */
function isNamedSecret(value: string, before: string, after: string): boolean {
	const isReference =
		/^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[~.]{0,2}\/|:\/\/|^[a-z_]\w*(\.[a-z_]\w*)+$|\w[([{]|^--?[a-z]|^#\d+$/i;
	if (isReference.test(value) && !/^(?=.*[a-z])(?=.*\d)\w+$/.test(value)) return false;
	const isPassword = /^(?!token|secret|api|access|private|auth|signing|encryption)/i.test(before);
	if (!isPassword)
		return value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value) && !isSlug(value);
	if (/^[\x20-\x7e]+$/.test(value) && /\d|[!@#$%^&+]|[a-z][A-Z]/.test(value) && !/^\d{1,3}\D|\s.*\s/.test(value))
		return true;
	const isAssigned = /[:=：]/.test(before) && !/ -u |--user|\/ $/.test(before);
	const standsAlone = /^["'`]|^\.?\s?$|^\.?\r?\n/.test(after);
	const isTypeOrState =
		/^(str(ing)?|true|false|none|null|required|optional|unset|empty|unchanged|unknown|rotated)$/i.test(value);
	return standsAlone && !isTypeOrState && /^[\x20-\x7e]+$/.test(value) && (isAssigned || /["'`]$/.test(before));
}
