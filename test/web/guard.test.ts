// Addresses are only classified here. Nothing connects to them.
import {expect, it} from 'vitest';
import {Guard, isPrivateHost, PrivateAddressError} from '../../source/web/guard.ts';

const hostOf = host => new URL(`http://${host}/`).hostname;

it.each([
	...['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '0.0.0.0', '10.1.2.3', '172.31.0.1', '192.168.1.1'],
	...['169.254.1.1', '100.64.0.1', '224.0.0.1', '255.255.255.255', '[::1]', '[::]', '[fd00::1]', '[fe80::1]'],
	...['[::ffff:10.0.0.1]', '[::10.0.0.1]', '[64:ff9b::10.0.0.1]', '[2002:a00:1::]'],
	...['localhost', 'LOCALHOST.', 'app.localhost', 'wiki', 'printer.local', 'db.corp.internal'],
])('takes %s for private', host => {
	expect(isPrivateHost(hostOf(host))).toBe(true);
});

it.each(['example.com', 'local.example.com', '93.184.216.34', '172.32.0.1', '[2606:2800::1]', '[64:ff9b::5db8:d822]'])(
	'takes %s for public',
	host => {
		expect(isPrivateHost(hostOf(host))).toBe(false);
	},
);

const answer = (...addresses) => addresses.map(address => ({address, family: 4}));

it('refuses a name if any of its addresses is private', async () => {
	const guard = new Guard(async () => answer('93.184.216.34', '10.0.0.1'));
	await expect(guard.check(new URL('https://docs.example.test/'))).rejects.toThrow(PrivateAddressError);
});

it('hands the connection the addresses that it checked, whatever the name resolves to later', async () => {
	const answers = [answer('93.184.216.34'), answer('10.0.0.1')];
	const guard = new Guard(async () => answers.shift());
	await guard.check(new URL('https://docs.example.test/'));
	const given = await new Promise(resolve => guard.lookup('docs.example.test', {all: true}, (_, all) => resolve(all)));
	expect(given).toEqual(answer('93.184.216.34'));
});
