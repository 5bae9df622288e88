import {type ParseError, parse, printParseErrorCode} from 'jsonc-parser';
import * as z from 'zod/mini';
import {keepValid, Rejection} from '../pass/rejection.ts';
import {UsageError} from '../support/errors.ts';
import {validate} from '../support/schema.ts';
import {actions, type Correction} from './correction.ts';

const optionalText = z.pipe(
	z.nullish(z.string()),
	z.transform(text => text ?? undefined),
);

const quote = {note: z.string(), quote: optionalText};

export const correctionSchema = z.object({
	fact: z.string(),
	basis: z.pipe(
		z.nullish(z.enum(['stated', 'inferred'])),
		z.transform(basis => basis ?? 'stated'),
	),
	evidence: z._default(z.array(z.object(quote)), []),
	edits: z._default(z.array(z.object({...quote, action: z.enum(actions), text: optionalText})), []),
	said: optionalText,
});

/** More than any audit gives, and few enough to check in a moment. */
export const maxCorrections = 500;

const fileSchema = z.object({corrections: z.array(z.unknown()).check(z.maxLength(maxCorrections))});

/** `problems` has a sentence for each correction of the wrong shape. */
type Parsed = {readonly corrections: readonly Correction[]; readonly problems: readonly string[]};

/** Reads each correction by itself, so that a bad one does not cost the others. `name` is the file's, for errors. */
export function parseCorrections(json: string, name: string): Parsed {
	const problems: string[] = [];
	const corrections = validate(fileSchema, parseJsonFile(json, name), name).corrections.flatMap((given, index) =>
		keepValid([given], problem => problems.push(`Correction ${index + 1} was rejected: ${problem}.`), readCorrection),
	);
	return {corrections, problems};
}

/** Throws a `Rejection` for one of the wrong shape. */
export function readCorrection(given: unknown): Correction {
	const {data, error} = correctionSchema.safeParse(given);
	if (data) return data;
	const [issue] = error.issues;
	throw new Rejection([...(issue?.path ?? []), issue?.message].join(': '));
}

function parseJsonFile(json: string, name: string): unknown {
	const errors: ParseError[] = [];
	const data: unknown = parse(json, errors, {allowTrailingComma: true});
	const [first] = errors;
	if (!first) return data;
	const lines = json.slice(0, first.offset).split('\n');
	const cause = printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, ' ');
	throw new UsageError(
		`${name} is not JSON: ${cause.toLowerCase()} at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`,
		'It must hold {"corrections": […]} and nothing else.',
	);
}
