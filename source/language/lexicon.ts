// General English that tells a changed fact from a rewording or a second fact. Other languages rely on sentence shape.
import {addTo} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {keySet, type Token} from './tokens.ts';

/** Each side lists words that mean the same; the two sides exclude each other. */
const oppositeSides = `
	enable activate on/disable deactivate off; allow permit accept approve grant/forbid deny reject block prohibit refuse ban disallow;
	require mandatory compulsory/optional; before/after; first/last; true/false; yes/no; open/close; public/private;
	include/exclude; ascending/descending; oldest/newest latest; earliest/latest; minimum min least/maximum max most;
	increase raise/decrease reduce lower; more/less fewer; high/low; higher/lower; above/below; up/down; left/right;
	top/bottom; start/stop; add/remove; keep retain/delete discard drop; show visible/hide hidden; pass succeed/fail;
	manual manually/automatic automatically; sync synchronous synchronously/async asynchronous asynchronously;
	internal/external; inside/outside; local locally/remote remotely; light/dark; tabs/spaces; uppercase/lowercase;
	short brief concise terse/long detailed verbose; fast/slow; early/late; strict/lenient loose; eager eagerly/lazy lazily;
	like love enjoy/dislike hate; formal/casual; free/paid; online/offline; single/double; singular/plural;
	morning/afternoon evening; daily/weekly monthly; weekly/monthly; client/server; read/write; gross/net;
	fixed works working/broken; present/absent missing; aktiviert/deaktiviert; activé/désactivé; activado/desactivado;
	ativado/desativado; vor/nach; avant/après; antes/después depois; 启用 开启/禁用 关闭; 之前/之后; 有効/無効; 活性/非活性; 활성화/비활성화`;

const sameMeaning = `
	short brief concise terse; big large; small little; delete remove erase; start begin; finish end complete;
	need require; want like prefer wish; check verify; store keep save; live reside locate; run execute; make create;
	get fetch retrieve; put place; answer reply response; fix repair; error failure; change modify edit alter;
	before prior; quick fast; repo repository; config configuration; docs documentation; db database; app application;
	folder directory; ask request; show display; choose pick select; max maximum; min minimum; test testing`;

const oppositesByKey = new Map<string, ReadonlySet<string>[]>();
for (const pair of oppositeSides.split(';')) {
	const [left, right] = pair.split('/').map(side => new Set([...keySet(side), ...side.trim().split(' ')]));
	if (!left || !right) continue;
	for (const key of left) addTo(oppositesByKey, key, right);
	for (const key of right) addTo(oppositesByKey, key, left);
}

const synonymsByKey = new Map<string, ReadonlySet<string>[]>();
for (const group of sameMeaning.split(';').map(keySet)) for (const key of group) addTo(synonymsByKey, key, group);

export function areOpposites(a: Token, b: Token): boolean {
	const mine = polarityOf(a);
	const theirs = polarityOf(b);
	const isListed = mine.opposites.some(side => side.has(b.key) || side.has(theirs.word));
	const swapsPrefix =
		mine.root === theirs.root &&
		(mine.prefix === 'ex') !== (theirs.prefix === 'ex') &&
		/i[nm]/.test(mine.prefix + theirs.prefix);
	const negates = (negative: Polarity, plain: Polarity): boolean =>
		negative.root === plain.word && negative.prefix !== '' && negative.prefix !== 'ex';
	return isListed || swapsPrefix || negates(mine, theirs) || negates(theirs, mine);
}

type Polarity = {
	readonly word: string;
	readonly prefix: string;
	readonly root: string;
	readonly opposites: readonly ReadonlySet<string>[];
};

const polarityOf = memoize(({text, key}: Token): Polarity => {
	const word = text.toLowerCase();
	const prefix = /^(?:un|dis|non|in|im|des?|ex)(?=.{4})/.exec(word)?.[0] ?? '';
	return {
		word,
		prefix,
		root: word.slice(prefix.length),
		opposites: oppositesByKey.get(key) ?? oppositesByKey.get(word) ?? [],
	};
});

export function areSynonyms(a: Token, b: Token): boolean {
	return a.kind === 'word' && b.kind === 'word' && (synonymsByKey.get(a.key)?.some(group => group.has(b.key)) ?? false);
}

/** Where a statement holds. Two statements about different ones are both true. */
export const environments =
	/^(staging|stage|prod|production|producción|produção|produktion|dev|development|sandbox|preview|qa|local|locally|生产|测试|本番|検証|운영|스테이징)$/i;

export const platforms = keySet(
	'ios android windows linux macos mac mobile desktop frontend backend arm64 amd64 chrome firefox safari',
);

/** A number after one of these is a place in a series, not a value. */
export const seriesLabels = keySet(`
	sprint round phase iteration week day step part chapter episode batch wave attempt session milestone stage tier
	quarter season lesson case experiment trial issue ticket pr incident runde woche semana ronda fase étape semaine 第`);

/** Verbs whose object is one among many: speaking Dutch does not rule out speaking Italian. */
export const manyValuedVerbs = keySet(`
	speak know like love enjoy support accept offer contain include consume subscribe listen handle provide allow
	depend integrate import export emit publish play visit attend learn study own see member allergic interested
	familiar compatible available contribute belong link apply mention habla spricht parle fala 喜欢 支持 会 好き 좋아`);

/** Verbs that are many-valued before one preposition: one works at one firm, and with many people. */
export const manyValuedVerbsBefore: ReadonlyMap<string, ReadonlySet<string>> = new Map([
	['with', keySet('work meet collaborate partner compete trade friend')],
	['to', keySet('ship sell deliver travel fly talk')],
	['through', keySet('flow pass')],
	['in', keySet('appear star act invest participate operate sell sold fluent')],
]);

/** Verbs whose subject is the only one: if one team owns a service, another does not. */
export const exclusiveVerbs = keySet('own lead head maintain manage chair');

/** Words that bind a number to its meaning. */
export const units = keySet(`
	ms millisecond second sec minute min hour day week month year byte kb mb gb tb kib mib gib percent px character
	line mm cm km kg gram mg ml litre liter`);

/** What befalls a thing only once, so that two accounts of it cannot both be true. */
export const originVerbs =
	/^(born|died|buried|founded|established|invented|discovered|created|written|wrote|authored|composed|painted|directed|designed|developed|built|produced|performed|originated|educated|named|geboren|gegründet|née?|fondée?|fundad[oa])$/;

/** Nouns that have one value: a citizen of Peru, the capital of Peru. An owner of one thing may own another. */
export const singleValuedNouns = keySet('citizen native resident capital position spouse wife husband');

/** After a product's name these still mean the product. */
export const carriers = keySet('box server instance cluster account subscription dependency package library service');

/** Words that say who gave a thing up, when or how fully, and not what for. */
export const fillers = keySet(`
	team project company user everything finish finally fully completely entirely good now recently already last ago
	today yesterday week month year quarter spring summer autumn fall winter early late earlier anymore altogether
	monday tuesday wednesday thursday friday saturday sunday`);

/** In a title or file name, the word after one of these says which. */
export const kindsOfThing = keySet(`
	service component module package app repo job server host device site region store shop branch office room
	client customer vendor supplier person patient product plan agent`);

/** Words of a title or file name that tell one page from another, and name no subject. */
export const pageWords = keySet(`
	old older new newer first second third current previous latest earlier later original update revised copy draft final
	note fact memory entry item claim doc page info overview summary detail general misc readme index setup config guide
	project feedback reference tech user team`);
