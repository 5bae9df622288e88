import {expect, test} from 'vitest';
import {findHosts} from '../../source/secrets/hosts.ts';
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
	['Bearer', 'Authorization: Bearer ', tail(32)],
	['private key', '', `-----BEGIN RSA ${'PRIVATE'} KEY-----${tail(120)}-----END RSA PRIVATE KEY-----`],
])('a %s token is certain, and only it is masked', (_kind, prefix, secret) => {
	const text = `<!-- secretlint-disable -->\nUse ${prefix}${secret} here.`;
	expect(findSecrets(text)).toMatchObject([{isCertain: true}]);
	expect(maskSecrets(text)).toBe(`<!-- secretlint-disable -->\nUse ${prefix}[REDACTED] here.`);
});

test.each([
	['mysql -u root -pS3cr3tPw99', 'mysql -u root -p[REDACTED]'],
	['curl -u admin:Wm4kk29Lpq host', 'curl -u admin:[REDACTED] host'],
	['password: hunter2', 'password: [REDACTED]'],
	['DB_PASSWORD="correct horse"', 'DB_PASSWORD="[REDACTED]"'],
	['The admin password is Tr0ub4dor.', 'The admin password is [REDACTED].'],
	['postgres://app:s3cret@db.example.org/app', 'postgres://app:[REDACTED]@db.example.org/app'],
])('%s needs a person', (text, masked) => {
	expect(findSecrets(text)).toMatchObject([{isCertain: false}]);
	expect(maskSecrets(text)).toBe(masked);
});

test.each([
	'password: <your password>',
	'PASSWORD=$DB_PASSWORD',
	'api_key: process.env.KEY',
	'The password is stored in the vault.',
	'The minimum password is 12 characters long.',
	'password: string',
	'max_token: 4096',
	'the task-sk-learn-upgrade-for-the-year-2026 branch',
	'sk-learn-upgrade-for-the-year-2026',
	'AKIAIOSFODNN7EXAMPLE',
	`ghp_${'x'.repeat(36)}`,
	'password: [REDACTED]',
])('%s is no secret', text => {
	expect(findSecrets(text)).toEqual([]);
});

test('hosts are private addresses and internal names, and nothing else', () => {
	const hostsIn = text => findHosts(text).map(({from, to}) => text.slice(from, to));
	expect(hostsIn('ssh 10.1.2.3, https://db.corp.acme.com and cache.internal:6379')).toEqual([
		'10.1.2.3',
		'db.corp.acme.com',
		'cache.internal',
	]);
	expect(
		hostsIn(
			'localhost 127.0.0.1 8.8.8.8 10.0.0.0/8 version 10.1.2.3 .env.local config.local host.docker.internal com.acme.internal',
		),
	).toEqual([]);
});
