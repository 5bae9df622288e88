import {findGroups, type Match, sentenceAround, textOf} from './match.ts';

const octet = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const privateAddress = new RegExp(
	String.raw`(?<![\w.-])((?:10\.${octet}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.${octet}\.(?!0\b)${octet})(?![\w-]|\.\w)`,
	'dg',
);

const label = '[a-z\\d][a-z\\d-]{0,62}';
const internalName = new RegExp(
	String.raw`(?<![\w.$-])((?:${label}\.){1,6}(?:(?:internal|corp|intranet)\.${label}\.(?:com|net|org|io|dev|co)|internal|corp|intranet|lan|local|home\.arpa))(?![\w(-]|\.\w)`,
	'dg',
);

/** Names that are the same on every machine, and packages named after a domain. */
const wellKnownName =
	/^(host\.docker|gateway\.docker|host\.containers|metadata\.google|kubernetes\.default\.svc\.cluster|svc\.cluster|cluster|example|(com|org|net|io|java|jdk|sun|android)\..*)\.(internal|local)$/;

/** No version, module or file looks like this. */
const unambiguousHost =
	/^(?:192|172)\.\d|\.(?:com|net|org|io|dev|co|arpa)$|\.(?:svc\.cluster|corp|ec2|compute)\.(?:local|internal)$/;

const machine =
	'host(?:name)?|server|box|machine|node|vm|instance|ip|addr(?:ess)?|gateway|router|proxy|bastion|nas|printer|dns|nameserver|endpoint|replica|primary|balancer|runner|rechner|serveur|servidor|сервер|хост|服务器|サーバー?';
const openingQuotes = String.raw`[\s*"'\x60(]{0,6}$`;

/** What stands before a host and nothing else: a scheme, a network command, or a setting for a host. */
const hostSyntax = new RegExp(
	String.raw`(?://|\\\\)(?:[^\s/]*@)?$|\b(?:ssh|scp|sftp|rsync|mosh)\b.*\w@$|(?:\b(?:ssh|sftp|mosh|ping|telnet|nc|dig|nslookup|traceroute|curl|wget)(?: -\w+(?: [\d~./]\S*)?)*(?: (?:in)?to)?| -h|--host|(?:host(?:name)?|\bip|_ip|addr(?:ess)?)["'*]{0,2} ?[:=])${openingQuotes}`,
	'i',
);

/** A shorter number after a colon is as likely a line of a file. */
const port = /^:(?:22|80|443|\d{4,5})\b/;

const calledMachine = new RegExp(
	String.raw`(?:\b|[^\w\s])(?:${machine})s?\*{0,2}(?: (?:is|are|ist|est|es)| ?[:=|は是])?${openingQuotes}`,
	'i',
);
const describedAsMachine = new RegExp(String.raw`^\W{0,4}(?:is|as|\() ?(?:[\w-]+ ){0,3}(?:${machine})\b`, 'i');
const locatedAt = new RegExp(
	String.raw`\b(?:is|are|lives?|runs?|running|sits|hosted|served|available|found|now) at${openingQuotes}`,
	'i',
);
const preposition = new RegExp(
	String.raw`(?:\b(?:at|on|to|via|reach|unter|auf|sur|en)|[:=,(@|→])${openingQuotes}`,
	'i',
);
const networkWord = new RegExp(
	String.raw`\b(?:(?:${machine}|port|network|subnet|connect|connection|listen|resolve|forward|route|point|deploy|tunnel|browser|dashboard|database|cluster|registry|service)s?|ssh|vpn|lan|corp|intranet|db|staging|prod(?:uction)?|reach(?:es|able)?|(?:runs?|running|hosted|served|lives) on|traffic)\b`,
	'i',
);
const listGap = /^`?(?:, ?|,? (?:and|or|to) )`?$/;
const versionWord =
	/\b(?:versions?|ver|releases?d?|(?:up|down)grad\w+|updated?|bump\w*|patch\w*|pin(?:ned)?|requires?d?|needs?|install\w*|driver|firmware|kernel|edition|sdk|library|package|section|or (?:later|newer|higher))\b|[<>=~^]= ?$|[A-Z]\w+ (?:Server|Gateway|Proxy) $/i;
const codeWord =
	/\b(?:files?|folder|directory|modules?|packages?|imports?|namespace|propert(?:y|ies)|fields?|flags?|attributes?|class|methods?|functions?|keys?|settings?|config|overrides?|variables?|true|false|branch)\b/i;

/** Private addresses and internal names, where the text uses them as hosts. Never `localhost` or a whole network. */
export function findHosts(text: string): Match[] {
	if (!/\d\.\d{1,3}\.\d{1,3}\.\d|\.(internal|corp|intranet|lan|local|home)\b/.test(text)) return [];
	return [
		...usedAsHosts(text, findGroups(privateAddress, text, 'private address'), versionWord),
		...usedAsHosts(text, findGroups(internalName, text, 'internal host name'), codeWord),
	].sort((a, b) => a.from - b.from);
}

/** What is listed after a host is a host too. */
function usedAsHosts(text: string, matches: readonly Match[], otherUse: RegExp): Match[] {
	const hosts: Match[] = [];
	for (const match of matches) {
		const last = hosts.at(-1);
		const isListed = last !== undefined && listGap.test(text.slice(last.to, match.from));
		if (wellKnownName.test(textOf(text, match))) continue;
		if (isListed || isUsedAsHost(text, match, otherUse)) hosts.push(match);
	}
	return hosts;
}

/** `otherUse` holds the words that speak for a version or a name in code. In doubt the text stays. */
function isUsedAsHost(text: string, match: Match, otherUse: RegExp): boolean {
	const name = textOf(text, match);
	const {before, after} = sentenceAround(text, match);
	if (hostSyntax.test(before) || port.test(after)) return true;
	if (/\/$|version $/i.test(before)) return false;
	if (unambiguousHost.test(name)) return true;
	if (otherUse.test(before) || otherUse.test(after)) return false;
	if (calledMachine.test(before) || describedAsMachine.test(after)) return true;
	// `settings.local` is a file far more often than a machine.
	if (locatedAt.test(before) && !name.endsWith('.local')) return true;
	const isAddress = /^[\d.]+$/.test(name);
	if (!isAddress && !name.endsWith('.local') && /\b(?:is|are) on $/.test(before)) return true;
	const isObject = preposition.test(before) || (isAddress && /\b(?:from|through|use) `?$/i.test(before));
	return isObject && networkWord.test(`${before}${name}${after}`);
}
