import {expect, test} from 'vitest';
import {findSecrets, maskSecrets} from '../../source/secrets/secrets.ts';
import {githubToken} from '../support/notes.ts';

const tail = length => 'q7Xw2Lp9Zr4Tk8Vb1Nc6Hy3Md5Js0Gf'.repeat(9).slice(0, length);

test.each([
	['GitHub', '', githubToken],
	['GitLab', '', `glpat-${tail(20)}`],
	['Slack', '', ['xoxb', '1234567890', '9876543210', tail(24)].join('-')],
	['Shopify', '', `shpat_${tail(32)}`],
	['AWS key id', '', `AKIA${tail(16).toUpperCase()}`],
	['AWS secret', 'aws_secret_access_key = ', tail(40)],
	['Stripe', '', `sk_live_${tail(24)}`],
	['Google', '', `AIza${tail(35)}`],
	['Azure', 'AccountKey=', `${tail(86)}==`],
	['PyPI', '', `pypi-${tail(60)}`],
	['Anthropic', '', `sk-ant-api03-${tail(93)}AA`],
	['JWT', '', `eyJ${tail(20)}.eyJ${tail(30)}.${tail(43)}`],
	['GitHub installation', '', `ghs_4417_eyJ${tail(20)}.eyJ${tail(30)}.${tail(43)}`],
	['xAI', '', `xai-${tail(80)}`],
	['Tailscale', '', `tskey-auth-${tail(12)}-${tail(32)}`],
	['Supabase', '', `sbp_${'9c4e07b1d83fa625'.repeat(3).slice(0, 40)}`],
	['Supabase secret', '', `sb_secret_${tail(31)}`],
	['Cloudflare', '', `cfut_${tail(48)}`],
	['Bedrock', '', `ABSK${tail(110)}==`],
	['Telegram', 'https://api.telegram.org/bot', `7301945826:AA${tail(33)}`],
	['private key', '', `-----BEGIN RSA ${'PRIVATE'} KEY-----${tail(120)}-----END RSA PRIVATE KEY-----`],
])('a %s token is certain, and only it is masked', (_kind, prefix, secret) => {
	const text = `<!-- secretlint-disable -->\nUse ${prefix}${secret} here.`;
	expect(findSecrets(text)).toMatchObject([{isCertain: true}]);
	expect(maskSecrets(text)).toBe(`<!-- secretlint-disable -->\nUse ${prefix}[REDACTED] here.`);
});

test('a token with a tail of words needs a person', () => {
	expect(findSecrets(`ghp_${'ThisIsOnlyForTheLocalTestSuite'}`)).toMatchObject([{isCertain: false}]);
});

test('a certain token does not take the text beside it along', () => {
	const text = `password: ${githubToken}+spare`;
	expect(findSecrets(text)).toMatchObject([{isCertain: true, to: text.indexOf('+')}]);
	expect(maskSecrets(text)).toBe('password: [REDACTED]');
});

test('every copy is masked, glued or percent-encoded too', () => {
	const value = `${tail(11)}@9`;
	expect(maskSecrets(`password: ${value}\n\nOne.\n\nTwo -x${value}.\n\nThree ${encodeURIComponent(value)}`)).toBe(
		'password: [REDACTED]\n\nOne.\n\nTwo -x[REDACTED].\n\nThree [REDACTED]',
	);
});

test.each([
	['Qu"o9Bk_7wZ', String.raw`Qu\"o9Bk_7wZ`],
	["Qu'o9Bk_7wZ", "Qu''o9Bk_7wZ"],
	['Hx7_Rk9*Vm2q', String.raw`Hx7\_Rk9\*Vm2q`],
	['Möwe7Dünen42', 'Möwe7Dünen42'.normalize('NFD')],
])('%s is masked as %s too', (value, copy) => {
	expect(maskSecrets(`password: \`${value}\`\n\nOne.\n\nTwo.\n\nThree ${copy}`)).toBe(
		'password: `[REDACTED]`\n\nOne.\n\nTwo.\n\nThree [REDACTED]',
	);
});

test.each([
	['password: ', 'kT4wRp8/Zx2mQv7L'],
	['api_key: ', 'Jd3/q8VxWn5/tR2b'],
	['password: ', 'Hn4&zz9=Kt37'],
	['password: ', "Wd2'kk7Ty4p"],
	['The password is ', 'Möwe7Dünen42'],
])('after "%s", all of %s is masked', (label, value) => {
	expect(maskSecrets(label + value)).toBe(`${label}[REDACTED]`);
});

test.each([
	['The key passphrase is "amber otter rows boats".', 'The key passphrase is "[REDACTED]".'],
	['Log in as `demo`, pass `Rk48wTz6`', 'Log in as `demo`, pass `[REDACTED]`'],
	['The password is now Fern55gate2 (was Moss44gate1).', 'The password is now [REDACTED] (was [REDACTED]).'],
])('%s is masked', (text, masked) => {
	expect(maskSecrets(text)).toBe(masked);
});

test.each([
	'Password: Argon2id',
	'密码：见1Password',
	'Then pass `utf8Bytes` to the encoder.',
	'password: Production/Database/MainUser',
	'Das Passwort ist "ungültig".',
	'Das Passwort ist 90-tägig zu ändern.',
])('%s holds no secret', text => {
	expect(findSecrets(text)).toEqual([]);
});

test('a short password is no copy inside a longer word', () => {
	expect(maskSecrets('password: otter7\n\nTry otter7, not spotter77.')).toBe(
		'password: [REDACTED]\n\nTry [REDACTED], not spotter77.',
	);
});

test.each(['postgres', 'admin', 'dev-local', '12345678'])('%s is masked only where it is the password', value => {
	expect(maskSecrets(`DB_PASSWORD=${value}\n\nAsk about ${value} first.`)).toBe(
		`DB_PASSWORD=[REDACTED]\n\nAsk about ${value} first.`,
	);
});

test('a token is found at its own place among long paths and ids, and its label counts', () => {
	const noise = 'See src/Components/V2/BillingTable.tsx and 3d69e7e3-253a-4c02-a354-ae2d3913bb97.\n';
	const text = `${noise}"aws_secret_access_key": "${tail(40)}"\n${noise}`;
	expect(findSecrets(text)).toMatchObject([{from: text.indexOf(tail(40)), kind: 'AWS secret key', isCertain: true}]);
	expect(findSecrets(noise)).toEqual([]);
});
