// Tells the value of a secret from text that stands in its place.
import {wordSet} from '../support/text.ts';
import {mentionsSecret} from './labels.ts';
import {isSlug, looksRandom} from './randomness.ts';

const placeholder =
	/^[<[{(](?:[\p{L}_ .:/-]*$|.*[>\]})]$)|\.{3}|…|x{4}|\*{3}|•{3}|example|your[_ -]|[_-]here\b|change[_-]?(?:me|it|this)|replace[_-]?(?:me|with)|placeholder|redacted|dummy|^(?:abc|xyz|foo|bar)(?:123|bar)?$/iu;

const variable =
	/\$[{(]|\{\{|<%|#\{|%[A-Z_]{3}\w*%|^%\w+%$|%\(|^%[sv]$|^\$(?:env:)?(?:[A-Z_][A-Z\d_]*|[a-z_][a-zA-Z_]*\d?|\d)(?:$|[/\\:@[.-])|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?:$|=)|^[:@&*!^][a-zA-Z_-]+$/;
const location =
	/^(?:~|\.{1,2}|[A-Za-z]:)[/\\]|^\\\\|:\/\/|^(?:arn|vault|ssm|env|file|keychain|secret):|^[\w.+-]+@[a-z][a-z\d.-]*\.[a-z]{2,}$|\.(?:json|ya?ml|toml|env|txt|md|pem|key|p12|pfx|crt|pub|gpg|age|enc|kdbx|ini|conf|cfg|xml|properties|sh|ps1|py|rb|go|rs|[jt]sx?|[cm]js|java|php|html|sql|tf|tfvars)(?::[\d:-]+)?$/;
const base64 = /^(?=.*[A-Z])[A-Za-z\d+/]{32,}={0,2}$/;
const path = /^(?:[/\\.]?[\w.@-]{1,40}[/\\])+[\w.@*-]*$|^[/.][a-z][\w.-]*$/;
const expression =
	/^[!&*]?[a-z_][a-z_.](?:[a-z_.:>?]|\d{1,2}(?!\d))*(?:\(|\[(?:$|\w+\]?$)|<[a-z])|^--?[a-z][a-z-]*(?:=|$)/i;
/** With a word in its name, a call is one however odd its arguments look. A regular expression is code too. */
const code = /^[!&*]?(?=[^([]*[a-z]{4})[\w.#:>?]+[([]|^\/.*[[(\\].*\//;
const memberAccess = /^!?[a-z_]\w*(?:(?:\??\.|::|->)[a-z_]\w*)+!?$/i;

/** A date, a time, a version, an amount, a ticket, or a standard such as `SHA-256`. */
const notation =
	/^(?:[v~^<>=#]{0,2}\d+(?:[.:/,_-]\d+)+[\w.:+-]*|[#~]\d+|\d+(?:[a-z]{1,4}|(?:-[a-zß-ž]+)+)|\d+[%+KMG]B?|[A-Z]{2,10}-\d{1,6}|(?:sha|md|aes|rsa|[hrep]s|utf|base|argon|pbkdf|hmac|ed|x|oauth|ipv|wpa|fido|pkcs|tls|scram-sha|u?int|bcrypt|socks|http|saml)[-#]?\d+(?:[a-z]{0,2}|\.\d|(?:-\w+)+)|[^!-~]*1password)$/i;

/** What people write after "password:" that is no password. */
const statusWords =
	wordSet(`str string text bytes varchar char any bool boolean number int object true false yes no none null
	nil undefined optional mandatory unset empty blank unknown same default hidden set valid invalid wrong correct
	incorrect missing ok tbd todo n/a ask see vault keychain bitwarden lastpass keepass env prompt value input data user
	username random auto manual on off bcrypt scrypt argon2 argon2id pbkdf2 plain plaintext`);

/** A quoted sentence is a message or an instruction. */
const sentenceWord = /\b(?:the|an?|is|are|be|must|not|in|of|to|for|from|as|see|ask|enter)\b|[|<>/=]| -/i;

export function isPlaceholder(value: string): boolean {
	return placeholder.test(value);
}

/** Whether the text names a secret, reads it or says where it is kept. */
function isReference(value: string): boolean {
	if (isPlaceholder(value) || variable.test(value) || location.test(value) || code.test(value)) return true;
	if (base64.test(value) && looksRandom(value)) return false;
	if (path.test(value)) return !isRandomWithSlashes(value);
	if (looksRandom(value)) return false;
	if (expression.test(value)) return true;
	if (memberAccess.test(value)) return !/\d/.test(value) || mentionsSecret(value);
	// `Password123` is a password, and `hashedPassword` is where one is held.
	return /^[\w :-]*[a-z_:]$/i.test(value) && !/\d\d/.test(value) && mentionsSecret(value);
}

/** Whether a value is unlike any word or name, so that a label nearby is enough to make it a password. */
export function isPasswordLike(value: string): boolean {
	if (value.length < 6 || /\s/.test(value) || isReference(value) || notation.test(value)) return false;
	return looksRandom(value) || (/\p{L}/u.test(value) && /\d|[!@#$%^&+]/.test(value));
}

export function isKeyLike(value: string): boolean {
	const isName = (isSlug(value) && !/[A-Z][a-z]/.test(value)) || /^[A-Za-z]+\d{1,3}(?:[A-Z][a-z]{2,})+$/.test(value);
	return /^[^{}\\]{8,}$/.test(value) && isPasswordLike(value) && (looksRandom(value) || !isName);
}

/** Whether a value may be a password where nothing but a password can stand. Even "postgres" may. */
export function isLiteral(value: string): boolean {
	if (value.length < 3 || !/[\p{L}\d]/u.test(value) || isReference(value)) return false;
	return !statusWords.has(value.toLowerCase()) && !(/\s/.test(value) && sentenceWord.test(value));
}

/** A slash is one of base64's characters, and may cut a short value into parts that are too short to tell. */
function isRandomWithSlashes(value: string): boolean {
	const parts = value.split(/[/\\]/);
	const isShortBase64 = /^(?=.*[a-z][A-Z])[A-Za-z\d/]+$/.test(value) && looksRandom(parts.join(''));
	return (isShortBase64 || parts.some(looksRandom)) && !parts.some(isFolderName);
}

function isFolderName(name: string): boolean {
	return /^\.?[a-z]{3,}(?:[_-][a-z]+)*$/.test(name);
}
