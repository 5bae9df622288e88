// The words that announce a secret, alone or inside a name such as `PGPASSWORD` or `clientSecret`.
import {matchesOf, wordSet} from '../support/text.ts';

/** A person may choose any word as a `password`. A `key` is generated. */
export type Label = {
	readonly from: number;
	readonly to: number;
	readonly name: string;
	readonly kind: 'password' | 'key';
	/** The word has other meanings, as "pass" and "key" have, or is not the last in its name. */
	readonly isVague: boolean;
};

const passwords =
	'pass(?:word|wd|phrase|code|wort|ord)|kennwort|wachtwoord|mot de passe|contraseña|senha|palavra-passe|lösenord|adgangskode|salasana|hasło|heslo|jelszó|şifre(?:si)?|parola|kata sandi|mật khẩu|парол[ьяеи]|κωδικός|סיסמה|كلمة المرور|पासवर्ड|密码|密碼|口令|パスワード|비밀번호|암호';
const vaguePasswords = 'pass|pwd?|psk|pin|mdp|clave';
const keys =
	'secret|token|(?:api|access|private|auth|signing|encryption|master|licen[cs]e|admin|account|deploy|app)[ _-]?key|credential|bearer|jeton|geheimnis|токен|секрет|密钥|密鑰|令牌|トークン|シークレット|토큰';
const vagueKeys = 'key|auth|creds|pat|salt|sig|schlüssel|clé|chave|chiave|sleutel|ключ|キー';

const labelWord = new RegExp(`(?:(${passwords})|(${keys})|(${vaguePasswords})|${vagueKeys})s?`, 'gi');

/** After a label, these make it the name of something about the secret, as in `TOKEN_URL` and "password policy". */
const attributes = wordSet(`file files path dir url uri endpoint host name names id ids type kind length len size count
	limit budget usage ttl timeout expiry expires expiration lifetime age env var variable ref arn header prefix suffix
	policy rules hash hashing hasher sha digest algorithm format pattern regex field input label prompt hint mode method stdin
	cmd command version provider manager store class helper reset rotation strength fingerprint address contract user
	username email scope scopes issuer audience enabled required error message changed updated created`);

/** Before a label, these make it something that anyone may see. */
const publicOwners =
	/(?:(?:public|pub|publishable|primary|foreign|cache|sort|partition|row|object|idempotency|host|gpg|pgp|ssh|site|project|issue|page|next|continuation|design|sync)[ _-]?(?:key|token)|(?:by|com|sur|tres|over|under|first|second|one|two)[ _-]?pass|(?<![\w-])1password)s?$/i;

const nameCharacters = /^[\w-]*/;
const maxAffix = 60;

export function findLabels(text: string): Label[] {
	return matchesOf(labelWord, text).flatMap(({0: word, 1: password, 2: key, 3: vaguePassword, index}): Label[] => {
		const end = index + word.length;
		const isVague = password === undefined && key === undefined;
		if (continuesWord(word, text.charAt(end))) return [];
		const lead = text.slice(Math.max(0, index - maxAffix), index);
		if (isVague && !/^pass/i.test(word) && continuesWord(lead.slice(-1), word.charAt(0))) return [];

		const suffix = nameCharacters.exec(text.slice(end, end + maxAffix))?.[0] ?? '';
		if (wordsOf(suffix).some(isAttribute) || publicOwners.test(lead.slice(-16) + word)) return [];
		const [from, to] = [index - lengthOfLastName(lead), end + suffix.length];
		const kind = (password ?? vaguePassword) === undefined ? 'key' : 'password';
		const meansPassword = /^[A-Z\d_]+_PASS$|_(?:PWD?|pwd|pass)$|^(?:Pwd|pw|PW)$/.test(text.slice(from, to));
		return [
			{from, to, name: text.slice(from, to), kind, isVague: (isVague && !meansPassword) || /[a-z]/i.test(suffix)},
		];
	});
}

/** Matches at the end of a text, and reads backwards from there. */
const lastName = /(?<=([\w-]*))/y;

function lengthOfLastName(text: string): number {
	lastName.lastIndex = text.length;
	return lastName.exec(text)?.[1]?.length ?? 0;
}

export function isAttribute(word: string): boolean {
	return attributes.has(word.toLowerCase());
}

/** Whether a name has a label as one of its words, as `dbPassword` and `read-token` have. */
export function mentionsSecret(name: string): boolean {
	return wordsOf(name).some(word => word.replace(labelWord, '') === '');
}

function wordsOf(name: string): string[] {
	return name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
}

/** A capital after a small letter starts a new word. */
function continuesWord(before: string, next: string): boolean {
	return /[a-zà-ÿ]/.test(next) ? /[a-zà-ÿ]$/i.test(before) : /[A-Z]/.test(next) && /[A-Z]$/.test(before);
}
