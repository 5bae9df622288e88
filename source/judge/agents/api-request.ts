import {isPlainObject} from '../../support/collections.ts';
import type {Request} from '../request.ts';
import {type Failure, isAboutContext} from './api-failure.ts';

export type ApiSettings = {
	readonly model?: string;
	/** The longest reply. */
	readonly maxTokens?: number;
	readonly batchTokens?: number;
	readonly reasoningEffort?: string;
};

/** The ways to ask for JSON, the strictest first. */
const formats = ['boundedSchema', 'schema', 'object', 'none'] as const;

type Format = (typeof formats)[number];

/** The parts of a request that servers disagree on. */
export type Dialect = {readonly format: Format; readonly parameters: Readonly<Record<string, string | number>>};

/** A small model that starts to repeat itself would otherwise go on until its context is full. */
const localMaxTokens = 4096;

const boundKeywords = new Set(['minItems', 'maxItems', 'minLength', 'maxLength', 'minimum', 'maximum']);

/** Hosted models refuse much of what keeps a small one on track. Code checks the bounds either way. */
export function firstDialect(isLocal: boolean, {maxTokens, batchTokens = 0, reasoningEffort}: ApiSettings): Dialect {
	return {
		format: isLocal ? 'boundedSchema' : 'schema',
		parameters: {
			...(isLocal && {temperature: 0, max_tokens: Math.max(localMaxTokens, batchTokens)}),
			...(maxTokens && {max_tokens: maxTokens}),
			...(reasoningEffort && {reasoning_effort: reasoningEffort}),
		},
	};
}

/** What to try after a failure: no parameter that it names, or else a looser format. Undefined if neither can help. */
export function nextDialect(dialect: Dialect, failure: Failure, {maxTokens}: ApiSettings): Dialect | undefined {
	if (failure.status !== 400 && failure.status !== 422) return undefined;
	const refused = Object.keys(dialect.parameters).find(name => isNamedIn(failure, name));
	if (refused) {
		const {[refused]: _dropped, ...parameters} = dialect.parameters;
		// OpenAI's reasoning models take the user's limit under another name.
		const isRenamed = refused === 'max_tokens' && isNamedIn(failure, 'max_completion_tokens');
		return {...dialect, parameters: {...parameters, ...(isRenamed && maxTokens && {max_completion_tokens: maxTokens})}};
	}
	const format = formats[formats.indexOf(dialect.format) + 1];
	return format && !isAboutContext(failure) ? {...dialect, format} : undefined;
}

export function bodyFor({system, prompt, schema}: Request, {format, parameters}: Dialect, model?: string): object {
	return {
		model,
		messages: [
			// A local server holds a model to the schema without showing it, and some servers ignore it.
			{role: 'system', content: `${system}\n\nYour reply must fit this JSON Schema:\n${JSON.stringify(schema)}`},
			{role: 'user', content: prompt},
		],
		response_format: responseFormatFor(format, schema),
		...parameters,
	};
}

function isNamedIn({message}: Failure, parameter: string): boolean {
	// Ollama calls it thinking.
	return message.includes(parameter) || (parameter === 'reasoning_effort' && /\bthink/i.test(message));
}

function responseFormatFor(format: Format, bounded: Request['schema']): object | undefined {
	if (format === 'none') return undefined;
	if (format === 'object') return {type: 'json_object'};
	const schema = format === 'schema' ? withoutBounds(bounded) : bounded;
	return {type: 'json_schema', json_schema: {name: 'answers', strict: true, schema}};
}

function withoutBounds(schema: unknown): unknown {
	if (Array.isArray(schema)) return schema.map(withoutBounds);
	if (!isPlainObject(schema)) return schema;
	return Object.fromEntries(
		Object.entries(schema)
			.filter(([key, value]) => !(boundKeywords.has(key) && typeof value === 'number'))
			.map(([key, value]) => [key, withoutBounds(value)]),
	);
}
