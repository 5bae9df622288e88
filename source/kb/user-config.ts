import path from 'node:path';
import * as z from 'zod/mini';
import {decode} from '../note/encoding.ts';
import {parseYaml} from '../note/yaml.ts';
import {readIfPresent} from '../support/files.ts';
import {parseFile, validate, versionSchema} from '../support/schema.ts';
import {expandHome, userFolders} from '../support/user-folders.ts';

const folder = z.pipe(z.string(), z.transform(expandHome));

const configSchema = z.object({
	version: z.optional(versionSchema(1)),
	/** The KB that holds what is true across projects. */
	global: z.optional(folder),
	/** As if `--semantic` were always given. */
	semantic: z.optional(z.boolean()),
	/** A folder that holds the embedding model, for a machine that cannot download it. */
	semantic_model: z.optional(folder),
	/** What `--agent default` means, and the defaults of `--model`, `--timeout` and `--max-calls`. */
	agent: z.optional(z.string()),
	model: z.optional(z.string()),
	timeout: z.optional(z.number().check(z.positive())),
	max_calls: z.optional(z.int().check(z.nonnegative())),
	/** The most tokens of notes in one call to a model. */
	batch_tokens: z.optional(z.int().check(z.positive())),
	/** Sent to an OpenAI-compatible API under these names. Each server has its own levels of effort. */
	max_tokens: z.optional(z.int().check(z.positive())),
	reasoning_effort: z.optional(z.string()),
});

/** The user's own config. Unlike a KB's files, it is trusted. */
export type UserConfig = z.infer<typeof configSchema>;

export function userConfigPath(): string {
	return path.join(userFolders().config, 'config.yaml');
}

export function readUserConfig(): UserConfig {
	const file = userConfigPath();
	const data = parseFile(file, () => {
		const bytes = readIfPresent(file);
		return bytes ? parseYaml(decode(bytes).text) : {};
	});
	return validate(configSchema, data, file);
}
