import path from 'node:path';
import {maskSecrets} from '../../secrets/secrets.ts';
import {unique} from '../../support/collections.ts';
import {isInside} from '../../support/files.ts';
import {estimateTokens, printable, shorten} from '../../support/text.ts';
import {decisionsIn} from './decisions.ts';
import type {Session} from './session.ts';

/** Claude Code swaps a hook's output for a short preview at 10,000 characters. This leaves room for the frame. */
const maxCharacters = 9000;

/** What an agent needs to pick up its work after compaction, most recent first. */
export function packetOf(session: Session): string {
	const requests = [...session.requests.keys()]
		.reverse()
		.map((text, index) => shorten(maskSecrets(text), index === 0 ? 1500 : 400));
	const decisions = [...session.deliberations]
		.flatMap(([text, by]) => decisionsIn(maskSecrets(text)).map(sentence => `(${by}) ${shorten(sentence, 300)}`))
		.reverse();
	const files = [...session.files]
		.reverse()
		.map(
			([file, isChanged]) =>
				`${shorten(maskSecrets(nameOf(file, session.cwd)), 300)} (${isChanged ? 'changed' : 'read'})`,
		);

	const fileSection = section('Files touched', files, maxCharacters * 0.2);
	const decisionSection = section('Decisions', decisions, maxCharacters * 0.3);
	const room = maxCharacters - lengthInJson(fileSection) - lengthInJson(decisionSection);
	const body = section('Requests', requests, room) + decisionSection + fileSection;
	const frame = (tokens: number): string =>
		`# Restore packet\n\nA record of this session before compaction, most recent first. Earlier requests may already be done. About ${tokens} tokens.\n${body}`;
	return frame(estimateTokens(frame(1000)));
}

function section(heading: string, entries: readonly string[], room: number): string {
	if (entries.length === 0) return '';
	let text = `\n## ${heading}\n\n`;
	for (const entry of unique(entries)) {
		const line = `- ${printable(entry)}\n`;
		if (lengthInJson(text + line) > room) return `${text}- (earlier ones left out)\n`;
		text += line;
	}
	return text;
}

/** It is handed back inside JSON, where quotes and backslashes count double. */
function lengthInJson(text: string): number {
	return JSON.stringify(text).length;
}

function nameOf(file: string, cwd: string | undefined): string {
	return cwd !== undefined && isInside(cwd, file) ? path.relative(cwd, file) : file;
}
