import {expect, test} from 'vitest';
import {findHosts} from '../../source/secrets/hosts.ts';

const hostsIn = text => findHosts(text).map(({from, to}) => text.slice(from, to));

test.each([
	['ssh §', '10.1.2.3'],
	['ssh -p 2200 deploy@§', '10.8.0.14'],
	['Reach § first.', '10.4.0.7'],
	['The queue is at §.', '10.20.1.5'],
	['Staging database: §', '10.0.3.9'],
	['§ is the backup server.', '10.0.3.9'],
	['DB_HOST=§', '10.0.3.9'],
	['Upgrade §:5432 tonight.', '10.0.3.9'],
	['Print to §.', '192.168.1.40'],
	['Der Server ist §.', '10.9.8.7'],
	['See https://§/status.', 'db.corp.acme.com'],
	['Ask § for it.', 'wiki.internal.acme.com'],
	['Use §:6379.', 'cache.internal'],
	['Grafana lives at §.', 'grafana.internal'],
	['The registry runs on `§`.', 'images.corp'],
	['ping §', 'nas.local'],
	['psql -h § shop', 'pg.lan'],
	['Call §.', 'api.shop.svc.cluster.local'],
])('%s with %s names a host', (template, host) => {
	expect(hostsIn(template.replace('§', host))).toEqual([host]);
});

test('hosts in a list are all found', () => {
	expect(hostsIn('The replicas are 10.1.0.4, 10.1.0.5 and 10.1.0.6.')).toHaveLength(3);
});

test.each([
	'localhost 127.0.0.1 8.8.8.8 and the network 10.0.0.0/8',
	'The server needs version 10.1.2.3.',
	'Upgrade the database to 10.2.0.5.',
	'We run SQL Server 10.50.2.1 there.',
	'The driver is at 10.1.0.2.',
	'npm install widget@10.4.1.2',
	'cudnn==10.1.0.3',
	'Windows 10.0.19.1 broke it.',
	'See section 10.3.2.1 of the manual.',
	'Copy .env.local and settings.local to the server.',
	'Overrides live at app2.local.',
	'Look at `request.internal` first.',
	'from sklearn.utils.internal import check',
	'The flag is at options.internal.',
	'`threading.local` holds it, and `org.acme.internal` is private.',
	'Set `account.corp` for business users.',
	'Use http://host.docker.internal:3000.',
])('%s names no host', text => {
	expect(hostsIn(text)).toEqual([]);
});
