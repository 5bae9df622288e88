import {modify} from 'jsonc-parser';
import * as z from 'zod/mini';
import {applySplices} from '../note/splice.ts';
import {parseFile, validate, versionSchema} from '../support/schema.ts';

/** The first that exists is the KB's state. The last is dream's own. */
export const statePaths = ['state.json', '.agent/state.json', '.dream/state.json'] as const;

export const ownStatePath = statePaths[2];

export const newStateText = '{\n  "version": 1\n}\n';

const stateSchema = z.looseObject({
	processed: z.nullish(z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())], 'expected a list of paths')),
});

type State = z.infer<typeof stateSchema>;

export function parseState(path: string, text: string): State {
	const state = validate(
		stateSchema,
		parseFile(path, (): unknown => JSON.parse(text.trim() || '{}')),
		path,
	);
	if (path === ownStatePath) validate(z.looseObject({version: z.optional(versionSchema(1))}), state, path);
	return state;
}

/** Sets one key. Other keys, their order and the indentation stay as they are. */
export function setStateKey(text: string, key: readonly string[], value: unknown): string {
	const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
	const formattingOptions = {insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n'};
	const isOneLine = /\S/.test(text) && !text.trim().includes('\n') && text.trim() !== '{}';
	const edits = modify(text, [...key], value, isOneLine ? {} : {formattingOptions});
	return applySplices(
		text,
		edits.map(({offset, length, content}) => ({from: offset, to: offset + length, text: content})),
	);
}
