import type {TokenMatch} from './secretlint.ts';

const octet = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const privateAddress = new RegExp(
	String.raw`(?<![\w.]|[Vv]ersion )(?:10\.${octet}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.${octet}\.${octet}(?![\w-]|\.\d)`,
	'g',
);

const label = '[a-z\\d][a-z\\d-]{0,62}';
const internalName = new RegExp(
	String.raw`(?<![\w.$-])(?:${label}\.){1,6}(?:(?:internal|corp|intranet)\.${label}\.(?:com|net|org|io|dev|co)|internal|corp|intranet|lan|local|home\.arpa)(?![\w(-]|\.\w)`,
	'g',
);

/** Names that are the same on every machine, and dotted names from code. */
const notAHost =
	/^(host\.docker|gateway\.docker|host\.containers|metadata\.google|kubernetes\.default\.svc\.cluster|svc\.cluster|cluster|example|(com|org|net|io|java|jdk|sun|android)\..*)\.(internal|local)$/;

/** Private addresses and internal host names, in order. Never `localhost`, a public name or a whole network. */
export function findHosts(text: string): TokenMatch[] {
	if (!/\d\.\d+\.\d+\.\d|\.(internal|corp|intranet|lan|local|home)\b/.test(text)) return [];
	const addresses = [...text.matchAll(privateAddress)].filter(({0: address}) => !address.endsWith('.0'));
	const names = [...text.matchAll(internalName)].filter(({0: name, index}) => {
		const [before, after] = [
			text.slice(Math.max(0, index - 8), index),
			text.slice(index + name.length, index + name.length + 2),
		];
		const isUsedAsHost = /(:\/\/|@|\b(ssh|host|ping|at) )$/.test(before) || /^:\d/.test(after);
		// `config.local` is a file far more often than a machine.
		const couldBeFile = /[^/]\/$/.test(before) || (name.endsWith('.local') && !/\d|\.svc\./.test(name));
		return !notAHost.test(name) && (isUsedAsHost || !couldBeFile);
	});
	return [
		...addresses.map(match => rangeOf(match, 'private address')),
		...names.map(match => rangeOf(match, 'internal host name')),
	].sort((a, b) => a.from - b.from);
}

function rangeOf({0: text, index}: RegExpExecArray, kind: string): TokenMatch {
	return {from: index, to: index + text.length, kind};
}
