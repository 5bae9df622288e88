// Packets hold a user's own words, so they stay out of the KB, are readable by their owner only, and do not last.

import fs from 'node:fs';
import path from 'node:path';
import {millisecondsPerDay} from '../../support/days.ts';
import {listIfPresent, readIfPresent, writePrivateFile} from '../../support/files.ts';
import {digest} from '../../support/hash.ts';
import {packetsFolder} from '../../support/user-folders.ts';

const versionLine = '<!-- dream restore packet, version 1 -->\n';
const lifetime = 7 * millisecondsPerDay;

/** Replaces a session's packet, and gives its path. */
export function savePacket(sessionId: string, packet: string): string {
	const file = packetFile(sessionId);
	writePrivateFile(file, versionLine + packet);
	for (const name of listIfPresent(path.dirname(file))) {
		const other = path.join(path.dirname(file), name);
		const written = fs.statSync(other, {throwIfNoEntry: false})?.mtimeMs;
		if (written !== undefined && Date.now() - written > lifetime) fs.rmSync(other, {force: true});
	}
	return file;
}

export function loadPacket(sessionId: string): string | undefined {
	const text = readIfPresent(packetFile(sessionId))?.toString();
	return text?.startsWith(versionLine) ? text.slice(versionLine.length) : undefined;
}

export function packetFile(sessionId: string): string {
	return path.join(packetsFolder(), `${digest(sessionId)}.md`);
}
