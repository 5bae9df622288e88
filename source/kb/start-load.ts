// What each agent reads before its first prompt.
import path from 'node:path';
import type {Note} from '../note/note.ts';
import {groupBy, sumBy, uniqueBy} from '../support/collections.ts';
import {estimateTokens, formatNumber} from '../support/text.ts';
import type {Draft} from './draft.ts';
import {measureIndex} from './index-budget.ts';
import {instructionsOf, isAlwaysLoaded, nameInProject} from './instructions.ts';
import type {InstructionEntry} from './read-instructions.ts';
import {indexName} from './roles.ts';

type Loaded = {readonly agent: string; readonly name: string; readonly tokens: number};

const claude = 'Claude Code';

/** Any other instruction file is Claude Code's. */
const agentsByName = [
	['Codex', /\/AGENTS(\.override)?\.md$/],
	['Gemini', /\/GEMINI\.md$/],
	['Cursor', /\/\.cursor\/rules\//],
	['Copilot', /\/copilot-instructions\.md$/],
] as const;

const agentsThatImport = [claude, 'Gemini'];

/** A sentence for each agent, with its files, the largest first. The drafts belong to one repository. */
export function describeStartLoad(drafts: readonly Draft[], maxFiles = Number.POSITIVE_INFINITY): string[] {
	const instructions = drafts.flatMap(loadedInstructions);
	if (instructions.length === 0 && !drafts.some(({kb}) => kb.project !== undefined)) return [];
	const all = uniqueBy([...instructions, ...drafts.flatMap(loadedIndex)], ({agent, name}) => `${agent} ${name}`);
	return [...groupBy(all, ({agent}) => agent)].map(([agent, files]) => {
		const each = files
			.toSorted((a, b) => b.tokens - a.tokens)
			.map(({name, tokens}) => `${name} ${formatNumber(tokens)}`);
		const more = each.length > maxFiles ? ` and ${each.length - maxFiles} more` : '';
		const total = formatNumber(sumBy(files, ({tokens}) => tokens));
		return `${agent} loads about ${total} tokens at every start: ${each.slice(0, maxFiles).join(', ')}${more}.`;
	});
}

function loadedInstructions({kb}: Draft): Loaded[] {
	const {entries} = instructionsOf(kb);
	const isOverridden = ({name}: InstructionEntry): boolean =>
		path.basename(name) === 'AGENTS.md' &&
		entries.some(other => other.name === path.join(path.dirname(name), 'AGENTS.override.md'));
	return entries
		.filter(entry => isAlwaysLoaded(entry.file) && !isOverridden(entry))
		.flatMap(({name, file, imported}) => {
			const agent = agentsByName.find(([, pattern]) => pattern.test(name.replaceAll(path.sep, '/')))?.[0] ?? claude;
			const files = agentsThatImport.includes(agent) ? [file, ...imported] : [file];
			return files.map(each => ({agent, name: nameInProject(kb, each), tokens: tokensOf(each)}));
		});
}

/** A subagent's index is loaded only when that subagent starts, and Codex searches its own. */
function loadedIndex({kb, files}: Draft): Loaded[] {
	const index = files.get(indexName) ?? files.get(kb.notesFolder + indexName);
	if (index?.role !== 'index' || /agent-memory/.test(kb.root)) return [];
	const name = nameInProject(kb, index);
	return [{agent: claude, name, tokens: tokensOf(index, measureIndex(index).cutAt)}];
}

function tokensOf({text, bodyFrom}: Note, end?: number): number {
	return estimateTokens(text.slice(bodyFrom, end));
}
