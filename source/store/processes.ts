import fs from 'node:fs';
import {errorCode} from '../support/errors.ts';

export function isRunning(pid: number): boolean {
	try {
		process.kill(pid, 0);
		return true;
	} catch (error) {
		return errorCode(error) === 'EPERM';
	}
}

/** When a process started, where the system tells. Process ids are used again, and a killed child lingers until it is reaped. */
export function startOf(pid: number): string | undefined {
	try {
		const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
		return fields[0] === 'Z' ? undefined : fields[19];
	} catch {
		return undefined;
	}
}

/** A container can share its host's name and still number its processes apart, so that a live owner would look dead. */
export function processNamespace(): string | undefined {
	try {
		return fs.readlinkSync('/proc/self/ns/pid');
	} catch {
		return undefined;
	}
}
