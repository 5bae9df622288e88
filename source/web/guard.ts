// A note may come from a stranger, and must not make dream read from the network that it happens to run in.
import type {LookupAddress} from 'node:dns';
import type {LookupFunction} from 'node:net';
import ipaddr from 'ipaddr.js';

export type Resolver = (host: string) => Promise<LookupAddress[]>;

export class PrivateAddressError extends Error {}

/** Only ordinary internet addresses. An IPv4 address wrapped in an IPv6 one is judged as itself. */
function isPublicAddress(address: string): boolean {
	if (!ipaddr.isValid(address)) return false;
	const parsed = ipaddr.process(address);
	if (parsed.kind() === 'ipv4') return parsed.range() === 'unicast';
	// An IPv6-only network reaches the IPv4 internet through this prefix.
	if (parsed.match(ipaddr.parseCIDR('64:ff9b::/96'))) return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
	return parsed.range() === 'unicast' && parsed.match(ipaddr.parseCIDR('2000::/3'));
}

/** Whether a URL's host is private on its face: such an address, or a name that only a local network can resolve. */
export function isPrivateHost(hostname: string): boolean {
	const host = hostname.replace(/^\[|\]$|\.+$/g, '');
	if (ipaddr.isValid(host)) return !isPublicAddress(host);
	return (
		!host.includes('.') || /\.(localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)$/.test(host)
	);
}

/** Resolves each name once and connects to those very addresses, so that a second answer cannot differ from the checked one. */
export class Guard {
	readonly #resolve: Resolver;
	readonly #answers = new Map<string, Promise<LookupAddress[]>>();

	constructor(resolve: Resolver) {
		this.#resolve = resolve;
	}

	/** For each hop. `lookup` alone would miss IP literals, and everything that goes through a proxy. */
	readonly check = async ({hostname}: URL): Promise<void> => {
		if (isPrivateHost(hostname)) throw new PrivateAddressError(hostname);
		if (ipaddr.isValid(hostname.replace(/^\[|\]$/g, ''))) return;
		// A name that this machine cannot resolve is left to the proxy. Without one, it fails again in `lookup`.
		await this.#addressesOf(hostname).catch(error => {
			if (error instanceof PrivateAddressError) throw error;
		});
	};

	readonly lookup: LookupFunction = (host, {all}, callback) => {
		this.#addressesOf(host).then(
			addresses => callback(null, all ? addresses : (addresses[0]?.address ?? ''), addresses[0]?.family),
			error => callback(error, ''),
		);
	};

	async #addressesOf(host: string): Promise<LookupAddress[]> {
		const answer = this.#answers.get(host) ?? this.#resolve(host);
		this.#answers.set(host, answer);
		const addresses = await answer;
		if (!addresses.every(({address}) => isPublicAddress(address))) throw new PrivateAddressError(host);
		return addresses;
	}
}
