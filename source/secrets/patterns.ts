/** The secret is the first group. A `token` has a known format; `named` is whatever follows a word like "password". */
type SecretPattern = {readonly kind: string; readonly basis: 'token' | 'named'; readonly pattern: RegExp};

const token = (kind: string, pattern: RegExp): SecretPattern => ({
	kind,
	basis: 'token',
	pattern: new RegExp(`(?<![A-Za-z0-9_-])${pattern.source}`, 'dg'),
});

const named = (kind: string, source: string): SecretPattern => ({
	kind,
	basis: 'named',
	pattern: new RegExp(source, 'dgi'),
});

const secretName = `(?<![a-z])(?:pass(?:word|wd|phrase|wort)|pwd|secret(?:[ _-]?key)?|(?:api|access|private|auth|signing|encryption)[ _-]?key|token|kennwort|contraseña|senha|mot de passe|wachtwoord|пароль|密码|密碼|パスワード|비밀번호)`;
const quotedOrBare = String.raw`[*"'\x60]{0,3}((?<=["'\x60])[^\n"'\x60]{4,200}(?=["'\x60])|[^\s"'\x60]{3,200}[^\s"'\x60.,;:)*。])`;

/** Quick tests that spare most texts the patterns: every token has a long unbroken run or stands in a URL. */
export const hints = {
	token: /(?:^|[^\w+/=.~%-])[\w+/=.~%-]{19}|:\/\/[^\s@]{1,300}@|PRIVATE KEY/,
	named: new RegExp(`${secretName}|mysql| -u |--user|login|cred`, 'i'),
};

/** The kinds that secretlint misses, or finds only in their newest length. */
export const secretPatterns: readonly SecretPattern[] = [
	token(
		'private key',
		/(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\w\s+/=\\:,>.-]{16,12000}?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)/,
	),
	token('AWS key id', /((?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16})\b/),
	token(
		'AWS secret key',
		/(?:(?:aws|AWS)_)?(?:secret_access_key|SECRET_ACCESS_KEY|SecretAccessKey)["']? ?[:=] ?["']?([A-Za-z0-9/+]{40})/,
	),
	token('Stripe key', /((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,247})/),
	token('Google key', /(AIza[\w-]{30,45}|GOCSPX-[\w-]{24,40}|ya29\.[\w-]{30,400})/),
	token('Azure key', /(?:AccountKey|SharedAccessKey|sig)=([A-Za-z0-9+/%]{38,120}={0,2})/),
	token('PyPI token', /(pypi-[\w-]{40,500})/),
	token('npm token', /(npm_[A-Za-z0-9]{30,60})/),
	token('GitHub token', /(gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255})/),
	token('API key', /(sk-(?:[a-z]{2,8}\d{0,2}-){0,2}[\w-]{20,300})/),
	token('JSON web token', /(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000})/),
	token('bearer token', /(?:Bearer|bearer|Authorization: Basic) ([\w.~+/-]{19,2000}[\w=]=?)/),
	token('password in a URL', /[a-z][a-z+]{1,20}:\/\/[^\s:/@]{0,100}:([^\s@/]{3,200})@/),
	named('password in a command', String.raw`\bmysql\w* [^\n]{0,100}?(?<= )-p([^\s"'\x60]{4,200})`),
	named('password in a command', String.raw` (?:-u|--user) ["']?[\w.@-]{1,100}:([^\s"'\x60]{4,200})`),
	named('password', String.raw`\b(?:login|creds|credentials)\W{0,2}: \S{1,100} / \x60?([^\s\x60]{4,200})`),
	named('password or key', String.raw`${secretName}["'*\x60]{0,3} ?(?::=|=>|[:=：])\*{0,2} {0,3}${quotedOrBare}`),
	named(
		'password or key',
		String.raw`${secretName}(?: (?:for|of|to|on) [\w .-]{1,40}?)? (?:is|was|ist|est|es|é) (?:now |still )?${quotedOrBare}`,
	),
];
