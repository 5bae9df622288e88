import {en} from 'zod/locales';
import * as z from 'zod/mini';
import {isPlainObject} from './collections.ts';
import {describeCause, NewerVersionError, UsageError} from './errors.ts';

// The mini build starts several times faster than the full one, and has no messages until it is given some.
z.config(en());

/** The known versions of a file that people edit, who may put the number in quotes. */
export function versionSchema(...known: readonly number[]): z.ZodMiniLiteral<number | string> {
	return z.literal([...known, ...known.map(String)], `expected ${known.join(' or ')}`);
}

/** Checks data from a file. The error names the file, the key and what was expected. */
export function validate<Value>(schema: z.ZodMiniType<Value>, data: unknown, file: string): Value {
	const result = schema.safeParse(data);
	if (result.success) return result.data;
	const [issue] = result.error.issues;
	const key = issue?.path.join('.');
	const message = `${file}: ${key ? `${key}: ` : ''}${issue?.message}`;
	const version = key === 'version' && isPlainObject(data) ? Number(data.version) : 0;
	if (issue?.code === 'invalid_value' && issue.values.every(known => version > Number(known)))
		throw new NewerVersionError(message, 'A newer dream may have written it: upgrade dream.');
	throw new UsageError(message, 'Correct that value and run again.');
}

/** Runs a parser on a file's text, and names the file if it fails. */
export function parseFile<Value>(file: string, parse: () => Value): Value {
	try {
		return parse();
	} catch (error) {
		throw new UsageError(
			`${file} cannot be read: ${describeCause(error)}`,
			'Correct the file, or move it away, and run again.',
		);
	}
}
