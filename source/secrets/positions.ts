// Secrets that have no label, and are known by their place in a URL, a header or a command.
import {memoizeLast} from '../support/memoize.ts';
import {findGroups, type Match, textOf, valuePattern} from './match.ts';
import {looksRandom} from './randomness.ts';
import {isKeyLike, isLiteral, isPasswordLike} from './values.ts';

type Position = {
	readonly kind: string;
	readonly pattern: RegExp;
	readonly isSecret: (value: string) => boolean;
	/** A part of every match, for a pattern that could start at any word and so is slow to search for. */
	readonly cue?: RegExp;
};

const position = (kind: string, isSecret: Position['isSecret'], source: string, flags = ''): Position => ({
	kind,
	isSecret,
	pattern: new RegExp(source, `dg${flags}`),
});

/** A short flag means a password only to some tools: `-p` is a port to ssh and psql. */
const passwordFlags = {
	'(?:mysql|mariadb|7z|unrar|rar)[a-z-]{0,10}': '-p',
	'sshpass(?= -p)': '-p ?',
	'mongo[a-z]{0,8}|(?:docker|podman|helm|az|oc|cf|skopeo|oras)(?: [a-z]{2,8})? login|cqlsh|cypher-shell|rabbitmqadmin':
		'-p ',
	'(?:redis|valkey)-cli': '-a ',
	'sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool': '-P ?',
	'ldap[a-z]{3,6}|security add-[a-z]{7,8}-password': '-w ',
	'smbclient|rpcclient': String.raw`-U [^\s%]{1,60}%`,
	'curl|wget|https?|xh': String.raw`(?:-[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?[^\s:]{1,100}:(?!//)`,
	openssl: '(?:-k |-pass[a-z]{0,3} pass:)',
	htpasswd: String.raw`-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} \S{1,100} \S{1,60} `,
};
const argumentsUpTo = String.raw`(?:[^\n|;&\x60]|(?<=\\)\n){0,200}?(?<=\s)`;
const anyFlag = /-(?<=\s-)-?[a-zA-Z]/;

const positions: readonly Position[] = [
	// The last @ before the path ends the password, which may hold others.
	position(
		'password in a URL',
		isLiteral,
		String.raw`://[^\s:/"'\x60]{0,100}:(?!\d{1,5}[/?#])([^\s/"'\x60]{3,200}|[^\s@"'\x60]{3,200})@[\w[$<{]`,
	),
	position('token in a URL', looksRandom, String.raw`://([\w-]{16,200})(?::|:x-oauth-basic)?@`),
	{
		...position('password in a URL', isLiteral, String.raw`\b\w{1,60}:([^\s"'\x60]{3,100})@(?:tcp|unix)\(`),
		cue: /@(?:tcp|unix)\(/,
	},
	position('password in a URL', isLiteral, String.raw`(?:sqlplus |:thin:)\w{1,60}/([^\s@]{3,100})@`),
	position(
		'token in a header',
		isKeyLike,
		String.raw`(?:authorization["']?[:=,] ?["']?(?:[a-z-]{3,12} )?|\bbearer )([\w.~+/:-]{8,2000}[\w=]=?)`,
		'i',
	),
	position(
		'session cookie',
		looksRandom,
		String.raw`cookie: [^\n]{0,200}?(?:sess|sid)[\w.-]{0,10}=([\w.%+/=-]{16,2000})`,
		'i',
	),
	position(
		'password',
		isLiteral,
		String.raw`\b(?:machine \S{1,100}|default)\s{1,20}login \S{1,100}\s{1,20}password ${valuePattern}`,
	),
	{
		...position(
			'password',
			isLiteral,
			String.raw`(?<![^\s\x60])[\w.*-]{1,100}:(?:\d{4,5}|\*):[\w*-]{1,60}:[a-z][\w-]{0,60}:([^\s\x60]{3,200})`,
		),
		cue: /:(?:\d{4,5}|\*):/,
	},
	position('password', isLiteral, String.raw`\bidentified (?:with \w{1,40} )?by (?=["'])${valuePattern}`, 'i'),
	position('password', isPasswordLike, String.raw`\b(?:requirepass|masterauth) ${valuePattern}`),
	position(
		'password',
		isPasswordLike,
		String.raw`\b(?:log ?in|sign in|creds|credentials?|basic auth|user(?:name)? ?/ ?pass(?:word)?)\b(?:[^\n.:]{0,40}?(?::\*{0,2}| is| are| as| with))? \x60?[\w.@+-]{1,100}\x60?(?: / |:(?![ /])|(?<=: \x60?\w+)/)${valuePattern}`,
		'i',
	),
	position(
		'password in a command',
		isLiteral,
		String.raw`\becho (?:-n )?${valuePattern}["']? ?\| ?(?:sudo -S|[^\n|]{0,100}--password-stdin)`,
	),
	position(
		'password in a command',
		isLiteral,
		String.raw`\becho ["']?[\w.$-]{1,60}:([^\s"'\x60]{3,200})["']? ?\| ?(?:sudo )?chpasswd`,
	),
	...Object.entries(passwordFlags).map(([tools, flag]) => ({
		...position(
			'password in a command',
			isLiteral,
			String.raw`\b(?:${tools})(?= )${argumentsUpTo}${flag}(?!-)${valuePattern}`,
		),
		cue: anyFlag,
	})),
];

export function findByPosition(text: string): Match[] {
	const matches: Match[] = [];
	const hasCue = memoizeLast((cue: RegExp) => cue.test(text));
	for (const {kind, pattern, isSecret, cue} of positions) {
		if (cue && !hasCue(cue)) continue;
		for (const match of findGroups(pattern, text, kind)) if (isSecret(textOf(text, match))) matches.push(match);
	}
	return matches;
}
