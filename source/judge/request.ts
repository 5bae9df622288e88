import * as z from 'zod/mini';
import type {Draft} from '../kb/draft.ts';
import type {Material, Question} from '../pass/question.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import type {Batch} from './batches.ts';
import {upTo} from './kinds.ts';
import {replyFormat, rules} from './prompts.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** The data of a call. This is the one place where notes leave dream, and every text in it is masked. */
type Data = {
	readonly houseStyle?: string;
	readonly documents: Material['documents'];
	readonly questions: readonly Material['fields'][];
};

/** One call, as every adapter gets it and an `exec:` judge reads it. */
export type Request = Data & {
	readonly version: 1;
	readonly kind: string;
	readonly system: string;
	/** The task, then the data as JSON. */
	readonly prompt: string;
	readonly schema: JsonSchema;
};

/** The owner's conventions are sent with every call, so only their opening goes. */
const maxHouseStyle = 2000;

export function houseStyleOf(draft: Draft): string | undefined {
	const text = draft.files.get('DREAM.md')?.body.trim();
	return text ? maskSecrets(text).slice(0, maxHouseStyle) : undefined;
}

/** Within a call, questions go by these short ids, which cost few tokens and are hard to miscopy. */
export function idInCall(place: number): string {
	return `q${place + 1}`;
}

/** The questions are all of one kind. */
export function requestFor(questions: Batch, houseStyle: string | undefined): Request {
	const [{kind}] = questions;
	const data = dataOf(questions, houseStyle);
	const answers = upTo(
		questions.length,
		z.strictObject({id: z.enum(questions.map((_, place) => idInCall(place))), answer: kind.schema}),
	);
	return {
		version: 1,
		kind: kind.name,
		system: rules,
		prompt: `${kind.task}\n\n${replyFormat}\n\n${JSON.stringify(data, undefined, 1)}`,
		schema: jsonSchemaOf(z.strictObject({answers})),
		...data,
	};
}

/** One question by itself, for a client that brings its own model. */
export function promptFor(question: Question, houseStyle: string | undefined): {prompt: string; schema: JsonSchema} {
	const {questions, ...data} = dataOf([question], houseStyle);
	const json = JSON.stringify({...data, question: {...questions[0], id: question.id}}, undefined, 1);
	return {prompt: `${rules}\n\n${question.kind.task}\n\n${json}`, schema: jsonSchemaOf(question.kind.schema)};
}

function dataOf(questions: readonly Question[], houseStyle: string | undefined): Data {
	const materials = questions.map(question => question.show());
	const documents = new Map(materials.flatMap(({documents}) => Object.entries(documents)));
	return {
		houseStyle,
		documents: Object.fromEntries([...documents].map(([name, text]) => [maskSecrets(name), maskSecrets(text)])),
		questions: materials.map(({fields}, place) => ({id: idInCall(place), ...masked(fields)})),
	};
}

function masked(fields: Material['fields']): Material['fields'] {
	return Object.fromEntries(
		Object.entries(fields).map(([key, value]) => [
			key,
			typeof value === 'string' ? maskSecrets(value) : value.map(maskSecrets),
		]),
	);
}

/** Claude Code refuses a schema that names a recent draft. */
function jsonSchemaOf(schema: z.ZodMiniType): JsonSchema {
	const {$schema: _draft, ...rest} = z.toJSONSchema(schema, {target: 'draft-7'});
	return rest;
}
