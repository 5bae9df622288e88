import {maxBy} from '../support/collections.ts';
import {wordSet} from '../support/text.ts';

/** The function words of a language, as space-separated lists. Every other word is significant. */
export type Grammar = {
	readonly negation: string;
	/** Words that change a claim's force or its conditions, by what they mean. */
	readonly must?: string;
	readonly should?: string;
	readonly may?: string;
	readonly only?: string;
	readonly always?: string;
	readonly if?: string;
	readonly or?: string;
	readonly was?: string;
	readonly will?: string;
	readonly also?: string;
	/** Function words that tell what part the next word plays. */
	readonly is?: string;
	readonly the?: string;
	readonly a?: string;
	readonly for?: string;
	readonly from?: string;
	readonly to?: string;
	readonly by?: string;
	readonly in?: string;
	readonly use?: string;
	readonly and?: string;
	readonly because?: string;
	/** Pronouns that point at something named earlier. */
	readonly it?: string;
	readonly other: string;
};

export const grammars = {
	en: {
		negation: 'not no never none neither nor cannot nobody nothing without avoid dont instead rather',
		must: 'must shall',
		should: 'should ought',
		may: 'can may might could',
		only: 'only solely exclusively',
		always: 'always all every each any',
		if: 'if unless when whenever except until',
		or: 'or either',
		was: 'was were had did',
		will: 'will would',
		also: 'also too another additionally',
		is: 'is are am be been being',
		the: 'the our my your',
		a: 'a an',
		for: 'for',
		from: 'from',
		to: 'to into onto',
		by: 'by than',
		in: 'in on at with through via under',
		use: 'use uses using',
		and: 'and',
		because: 'because since so but although though which whereas therefore',
		it: 'it its they them their this that these those such he she his her',
		other:
			'i we you me us of as do does has have having there here then who whom whose what where how why just very really please itself about',
	},
	de: {
		negation: 'nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne statt',
		must: 'muss müssen musst',
		should: 'soll sollen sollte sollten',
		may: 'kann können darf dürfen',
		only: 'nur ausschließlich',
		always: 'immer stets alle allen jede jeder jedes jeden',
		if: 'wenn falls außer',
		or: 'oder',
		was: 'war waren wurde wurden hatte',
		also: 'auch außerdem',
		is: 'ist sind wird werden sein',
		the: 'der die das den dem des unser unsere',
		a: 'ein eine einen einem einer eines',
		for: 'für',
		from: 'von vom aus',
		to: 'zu zum zur',
		in: 'in im auf an am bei beim mit über unter um per',
		use: 'nutzen nutzt verwenden verwendet benutzen benutzt',
		and: 'und',
		because: 'weil denn aber da damit deshalb',
		it: 'es er sie dies diese dieser dieses',
		other: 'wir ich du man sich hat haben als dass wie bitte',
	},
	fr: {
		negation: 'pas jamais aucun aucune sans rien ni non',
		must: 'doit doivent faut',
		should: 'devrait devraient',
		may: 'peut peuvent',
		only: 'seulement uniquement',
		always: 'toujours tous toutes tout chaque',
		if: 'si quand lorsque sauf',
		or: 'ou',
		was: 'était étaient été',
		will: 'sera seront',
		also: 'aussi également',
		is: 'est sont être',
		the: 'le la les l notre nos',
		a: 'un une',
		for: 'pour',
		from: 'depuis',
		to: 'à au aux vers',
		by: 'par',
		in: 'dans en sur avec chez via',
		use: 'utilise utilisons utiliser utilisez utilisent',
		and: 'et',
		because: 'car parce mais donc',
		it: 'il ils elle elles ce cet cette ces cela',
		other: 'de du des d ne n nous vous on je j se s c qu que qui a ont y son sa ses leur comme',
	},
	es: {
		negation: 'no nunca jamás ningún ninguna ninguno sin nada nadie ni tampoco',
		must: 'debe deben',
		should: 'debería deberían',
		may: 'puede pueden',
		only: 'solo sólo solamente únicamente',
		always: 'siempre todos todas todo toda cada',
		if: 'si cuando salvo excepto',
		or: 'o u',
		was: 'fue fueron era eran estaba',
		will: 'será serán',
		also: 'también además',
		is: 'es son está están ser',
		the: 'el la los las lo nuestro nuestra',
		a: 'un una unos unas',
		for: 'para',
		from: 'desde',
		to: 'a al hacia',
		by: 'por',
		in: 'en con sobre mediante',
		use: 'usa usan usamos usar utiliza utilizamos utilizar',
		and: 'y e',
		because: 'porque pero pues aunque',
		it: 'este esta estos estas esto eso ella ellos',
		other: 'de del se que le les su sus nos hay ha han como',
	},
	pt: {
		negation: 'não nunca jamais nenhum nenhuma sem nada ninguém nem',
		must: 'deve devem',
		should: 'deveria deveriam',
		may: 'pode podem',
		only: 'só apenas somente',
		always: 'sempre todos todas todo toda cada',
		if: 'se quando exceto',
		or: 'ou',
		was: 'foi foram era eram estava',
		will: 'será serão',
		also: 'também',
		is: 'é são está estão ser',
		the: 'o a os as nosso nossa',
		a: 'um uma uns umas',
		for: 'para',
		from: 'desde',
		to: 'ao aos à às',
		by: 'por pelo pela pelos pelas',
		in: 'em no na nos nas com sobre via',
		use: 'usa usam usamos usar use utiliza utilizamos',
		and: 'e',
		because: 'porque pois mas',
		it: 'ele ela eles elas este esta isso isto',
		other: 'de do da dos das que seu sua há tem como',
	},
	it: {
		negation: 'non mai nessun nessuna nessuno senza niente né',
		must: 'deve devono bisogna',
		should: 'dovrebbe dovrebbero',
		may: 'può possono',
		only: 'solo soltanto',
		always: 'sempre tutti tutte tutto ogni',
		if: 'se quando tranne',
		or: 'o oppure',
		was: 'era erano fu',
		will: 'sarà saranno',
		also: 'anche inoltre',
		is: 'è sono viene vengono essere',
		the: 'il lo la i gli le l',
		a: 'un uno una',
		for: 'per',
		from: 'da dal dalla dai',
		to: 'a al alla ai alle all',
		in: 'in nel nella nei su sul sulla con tramite',
		use: 'usa usano usiamo usare utilizza',
		and: 'e ed',
		because: 'perché ma quindi poiché',
		it: 'questo questa questi esso',
		other: 'di del della dei delle degli dell che si ci ha hanno come',
	},
	nl: {
		negation: 'niet geen nooit zonder niets niemand',
		must: 'moet moeten',
		may: 'kan kunnen mag mogen',
		only: 'alleen uitsluitend',
		always: 'altijd alle elke elk iedere',
		if: 'als wanneer tenzij behalve',
		or: 'of',
		was: 'was waren werd werden',
		will: 'zal zullen',
		also: 'ook',
		is: 'is zijn wordt worden',
		the: 'de het onze ons',
		a: 'een',
		from: 'uit vanaf',
		to: 'naar',
		by: 'door',
		in: 'in op met bij aan via om',
		use: 'gebruik gebruikt gebruiken',
		and: 'en',
		because: 'omdat want maar dus',
		it: 'dit deze hij zij ze',
		other: 'van te we wij ik je er dat die heeft hebben',
	},
	pl: {
		negation: 'nie nigdy bez żaden żadna żadnych nic',
		must: 'musi muszą trzeba należy',
		may: 'może mogą można',
		only: 'tylko wyłącznie',
		always: 'zawsze wszystkie każdy każda',
		if: 'jeśli jeżeli gdy oprócz',
		or: 'lub albo',
		was: 'był była było były',
		also: 'też również także',
		is: 'jest są',
		for: 'dla',
		from: 'od',
		to: 'do',
		in: 'w we na z ze przez',
		and: 'i oraz',
		because: 'bo ponieważ ale więc',
		other: 'się to że o jako',
	},
	ru: {
		negation: 'не нет никогда без ни нельзя ні ніколи',
		must: 'должен должна должны нужно надо',
		should: 'следует',
		may: 'может могут можно',
		only: 'только',
		always: 'всегда все каждый каждая',
		if: 'если когда кроме',
		or: 'или либо',
		was: 'был была было были',
		will: 'будет будут',
		also: 'также тоже',
		for: 'для',
		from: 'из от',
		to: 'к',
		in: 'в во на с со через по',
		use: 'используем использует используется используй используйте',
		and: 'и',
		because: 'потому но поэтому',
		it: 'он она оно они это этот',
		other: 'мы я вы что как о у а',
	},
	zh: {
		negation: '不 没 没有 沒有 别 勿 无 無 未 非 禁止 不要 不能 不可 不得 不用 不是 不再 不会 无需 从不',
		must: '必须 必須 务必 要',
		should: '应该 應該 应',
		may: '可以 能 可',
		only: '只 仅 只能 只有',
		always: '总是 始终 所有 每 每个 都 一律',
		if: '如果 若 除非',
		or: '或 或者',
		also: '也 还',
		is: '是 为',
		from: '从',
		to: '到 至',
		in: '在 通过 于',
		use: '用 使用 采用',
		and: '和 与 及 并',
		because: '因为 所以 但是 但',
		it: '它 这 那 其',
		other: '的 了 着 地 得 我 我们 你 请 把 被 里 中 个 就 会 吗 呢',
	},
	ja: {
		negation: 'ない ません ず なかった 禁止 不可 不要 なし',
		must: '必須 必ず',
		should: 'べき',
		may: 'できる',
		only: 'だけ のみ しか',
		always: '常に すべて 全て いつも',
		if: 'なら 場合',
		or: 'または',
		was: 'だった でした',
		also: 'も',
		is: 'は が',
		from: 'から',
		to: 'に へ',
		in: 'で',
		use: '使う 使用 利用',
		and: 'と',
		because: 'ので ため',
		it: 'それ その これ この',
		other: 'の を です ます だ する いる ある こと',
	},
	ko: {
		negation: '안 못 않 없 말 아니 금지',
		must: '반드시',
		only: '오직',
		always: '항상 모든 언제나',
		if: '경우 만약',
		or: '또는',
		also: '또한',
		use: '사용',
		and: '및 그리고',
		it: '그 이 그것 이것',
		other: '수 것 있 한다 하 합니다 우리',
	},
} satisfies Record<string, Grammar>;

export type Language = keyof typeof grammars;

const alphabetic = (['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'pl', 'ru'] as const).map(language => ({
	language,
	words: wordSet(Object.values(grammars[language]).join(' ')),
}));

/** Two words that no other language has, before any letter that English lacks. It spares most notes the count. */
const plainlyEnglish = /^(?:[^\xc0-\u1fff\u3000-\uffff]*?\b(?:[Tt]he|and|with|that|from) ){2}/;

/** The language of a note, or nothing if dream has no grammar for it and so cannot see its negations. */
export function detectLanguage(text: string): Language | undefined {
	if (plainlyEnglish.test(text.slice(0, 400))) return 'en';
	const sample = text
		.slice(0, 800)
		.replace(/```[\s\S]*?(```|$)|`[^`]*`|\S*\/\S*/g, ' ')
		.toLowerCase();
	const isAscii = !/[^\0-\x7f\u2000-\u2bff]/.test(sample);
	const words =
		(isAscii ? sample.match(/[a-z]+/g) : sample.normalize('NFC').match(/[a-zà-\u1fff]+/g))?.slice(0, 60) ?? [];
	const count = (pattern: RegExp): number => (isAscii ? 0 : (sample.match(pattern)?.length ?? 0));

	if (count(/[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g) > words.length / 2) {
		if (count(/[\uac00-\ud7af]/g) > 0) return 'ko';
		return count(/[\u3040-\u30ff]/g) > 0 ? 'ja' : 'zh';
	}
	const hitsOf = (known: ReadonlySet<string>): number =>
		words.reduce((hits, word) => hits + Number(known.has(word)), 0);
	// "Come", "die" and "per" are function words elsewhere, so one hit is not enough to leave English.
	const best = maxBy(alphabetic, ({language, words: known}) => hitsOf(known) + Number(isAscii && language === 'en'));
	const foreignLetters = count(/[à-\u1fff]/g);
	if (best && hitsOf(best.words) >= Math.max(1, words.length * (foreignLetters > 0 ? 0.15 : 0.1))) return best.language;
	// A terse line has no function words to go by.
	return foreignLetters === 0 && words.length < 8 ? 'en' : undefined;
}
