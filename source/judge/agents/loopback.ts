/** Whether an address is on this machine. */
export function isLoopback({hostname}: URL): boolean {
	return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
