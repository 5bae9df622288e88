import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: 'ない, ません, ず, なかった, 禁止, 不可, 不要, なし',
	must: '必須, 必ず',
	should: 'べき',
	may: 'できる',
	only: 'だけ, のみ, しか',
	always: '常に, すべて, 全て, いつも',
	if: 'なら, 場合',
	or: 'または',
	was: 'だった, でした',
	also: 'も',
	is: 'は, が',
	from: 'から',
	to: 'に, へ',
	in: 'で',
	use: '使う, 使用, 利用',
	and: 'と',
	because: 'ので, ため',
	it: 'それ, その, これ, この',
	other: 'の, を, です, ます, だ, する, いる, ある, こと',
};

export const lists: WordLists = {
	presentAdverbs: '今, 現在, 今後',
	opposites: '有効 / 無効, 活性 / 非活性',
	environments: '本番, 検証',
	manyValuedVerbs: '好き',
	correctionLabels: '追記, 訂正',
	finished: '完了, 修正済',
	changes: '変更, 廃止',
	unfinished: '未対応',
	dateLabels: '日付',
	relativeDates: '昨日, 明日, [来先][週月]',
	pathChanges: '削除, 廃止, 改名, 移動, 以前',
};
