// Findings as SARIF 2.1.0, which code scanning reads.
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import type {Evidence, Finding} from '../kb/finding.ts';
import {unique} from '../support/collections.ts';
import {isInside} from '../support/files.ts';

type Origin = {
	/** The folder that the findings' paths start from. */
	readonly root: string;
	/** The top of the repository, which the log's paths start from. */
	readonly top: string;
	readonly version: string;
};

const levels = {error: 'error', warning: 'warning', info: 'note'} as const;

export function toSarif(findings: readonly Finding[], {root, top, version}: Origin): object {
	const rules = unique(findings.map(({rule}) => rule));
	const locationOf = ({note, line}: Pick<Evidence, 'note' | 'line'>): object => ({
		physicalLocation: {artifactLocation: {uri: uriOf(path.resolve(root, note), top)}, region: {startLine: line}},
	});
	const results = findings.map(({rule, severity, message, notes, evidence: [first, ...others]}) => ({
		ruleId: rule,
		ruleIndex: rules.indexOf(rule),
		level: levels[severity],
		message: {text: message},
		locations: [locationOf(first ?? {note: notes[0] ?? '.', line: 1})],
		// Related locations must differ, and two quotes can share a line.
		relatedLocations: others.map((other, id) => ({id, ...locationOf(other)})),
	}));
	return {
		$schema: 'https://json.schemastore.org/sarif-2.1.0.json',
		version: '2.1.0',
		runs: [{tool: {driver: {name: 'dream', version, rules: rules.map(id => ({id}))}}, results}],
	};
}

/** A file outside the repository, such as Claude Code's memory of it, has no path from its top. */
function uriOf(file: string, top: string): string {
	if (!isInside(top, file)) return pathToFileURL(file).href;
	return path.relative(top, file).split(path.sep).map(encodeURIComponent).join('/') || '.';
}
