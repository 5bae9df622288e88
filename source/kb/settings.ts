import * as z from 'zod/mini';
import {blockText} from '../note/blocks.ts';
import {readList} from '../note/fields.ts';
import type {Note} from '../note/note.ts';
import {parseYaml} from '../note/yaml.ts';
import {isPlainObject, unique} from '../support/collections.ts';
import {parseFile, validate} from '../support/schema.ts';
import {type LayoutName, layoutNames} from './layouts.ts';

/** Days to keep each type of note. `null` is for ever. */
type Retention = ReadonlyMap<string, number | null>;

/** What a KB may choose for itself. It may be a stranger's clone, so nothing here picks an agent or reaches the network. */
export type Settings = {
	/** Only what the KB sets itself. */
	readonly retention?: Retention;
	readonly vocabulary: readonly string[];
	readonly layout?: LayoutName;
	readonly sync?: string;
	readonly historyDays?: number | null;
	/** The text of `DREAM.md`. */
	readonly houseStyle?: string;
};

/** A file's name and the settings found in it, not yet checked. */
export type SettingsSource = {readonly file: string; readonly data: Record<string, unknown>};

export const configPath = '.dream/config.yaml';

export const settingKeys = ['retention', 'vocabulary', 'layout', 'sync', 'history'];

const days = z.pipe(
	z.transform((value: unknown) => {
		if (typeof value !== 'string') return value;
		if (/^(null|forever|never)$/i.test(value.trim())) return null;
		return Number(/^(\d+) ?(d|days?)?$/i.exec(value.trim())?.[1]);
	}),
	z.nullable(z.int('expected a whole number of days, or null').check(z.minimum(0, 'expected 0 days or more, or null'))),
);

const lowerCase = z.transform((value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value));

const settingsSchema = z.object({
	retention: z.nullish(z.record(z.string(), days, 'expected a map of type to days')),
	vocabulary: z.nullish(z.union([z.string(), z.array(z.union([z.string(), z.number()]))], 'expected a list of tags')),
	layout: z.nullish(z.pipe(lowerCase, z.enum(layoutNames))),
	sync: z.nullish(z.string('expected a command')),
	history: z.optional(days),
});

/** For each setting, and each type's retention, the first source that has it wins. */
export function combineSettings(sources: readonly SettingsSource[]): Settings {
	const all = sources.map(({file, data}) => validate(settingsSchema, withLowerCaseKeys(data), file));
	const retention = all.toReversed().flatMap(source => Object.entries(source.retention ?? {}));
	return {
		retention: retention.length > 0 ? new Map(retention.map(([type, kept]) => [type.toLowerCase(), kept])) : undefined,
		vocabulary: unique(all.flatMap(({vocabulary}) => readList(vocabulary ?? undefined))),
		layout: all.find(({layout}) => layout)?.layout ?? undefined,
		sync: all.find(({sync}) => sync)?.sync ?? undefined,
		historyDays: all.find(({history}) => history !== undefined)?.history,
	};
}

/** The settings in `DREAM.md` or `AGENTS.md`: its frontmatter, its YAML blocks and a tag list under a heading. */
export function settingsInHouseRules(note: Note): SettingsSource[] {
	const fenced = note.blocks
		.filter(({kind}) => kind === 'code')
		.map(
			({content}) =>
				/^[`~]{3,} ?ya?ml\s*\n([\s\S]*?)[`~]*$/i.exec(note.text.slice(content.from, content.to))?.[1] ?? '',
		);
	const frontmatter = note.frontmatter ? [note.text.slice(note.frontmatter.from, note.frontmatter.to)] : [];
	const mentionsSetting = new RegExp(`^(${settingKeys.join('|')}):`, 'im');
	const blocks = [...frontmatter, ...fenced].filter(yaml => mentionsSetting.test(yaml));
	return [
		...blocks.map(yaml => ({file: note.path, data: parseFile(note.path, () => parseYaml(yaml))})),
		{file: note.path, data: {vocabulary: listedTags(note)}},
	];
}

/** A state file is shared with other tools, so a key of the same name in another shape is theirs. */
export function settingsInState(file: string, state: Record<string, unknown>): SettingsSource {
	const {retention, vocabulary, layout, sync} = state;
	return {
		file,
		data: {
			retention,
			vocabulary,
			layout: isPlainObject(layout) ? undefined : layout,
			sync: typeof sync === 'string' ? sync : undefined,
		},
	};
}

function listedTags(note: Note): string[] {
	return note.blocks.flatMap(block => {
		const heading = block.headings.at(-1);
		if (!heading || block.kind === 'heading' || !/\b(tags|vocabulary)\b/i.test(blockText(note.text, heading)))
			return [];
		const text = blockText(note.text, block).replace(/^[^:,]{0,40}:\s(?=.*,)/, '');
		const [listed = ''] = block.kind === 'item' ? text.split(/ [—–-] |: | \(/) : [text];
		const tags = listed.split(/[,;]|(?<=`) (?=`)| (?=#)/).map(tag => tag.trim().replace(/^[`*#]+|[`*.]+$/g, ''));
		return tags.every(tag => /^[\p{L}\p{N}_/-]+$/u.test(tag)) ? tags : [];
	});
}

function withLowerCaseKeys(data: Record<string, unknown>): Record<string, unknown> {
	return Object.fromEntries(Object.entries(data).map(([key, value]) => [key.toLowerCase(), value]));
}
