import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation:
		'不, 没, 没有, 沒有, 别, 勿, 无, 無, 未, 非, 禁止, 不要, 不能, 不可, 不得, 不用, 不是, 不再, 不会, 无需, 从不',
	must: '必须, 必須, 务必, 要',
	should: '应该, 應該, 应',
	may: '可以, 能, 可',
	only: '只, 仅, 只能, 只有',
	always: '总是, 始终, 所有, 每, 每个, 都, 一律',
	if: '如果, 若, 除非',
	or: '或, 或者',
	also: '也, 还',
	is: '是, 为',
	from: '从',
	to: '到, 至',
	in: '在, 通过, 于',
	use: '用, 使用, 采用',
	and: '和, 与, 及, 并',
	because: '因为, 所以, 但是, 但',
	it: '它, 这, 那, 其',
	other: '的, 了, 着, 地, 得, 我, 我们, 你, 请, 把, 被, 里, 中, 个, 就, 会, 吗, 呢',
};

export const lists: WordLists = {
	presentAdverbs: '现在, 現在, 目前, 如今, 今后',
	opposites: '启用 开启 / 禁用 关闭, 之前 / 之后',
	environments: '生产, 测试',
	seriesLabels: '第',
	manyValuedVerbs: '喜欢, 支持, 会',
	correctionLabels: '更新, 更正',
	finished: '已完成, 已修复',
	changes: '改为, 不再, 已经',
	unfinished: '未完成, 待办',
	dateLabels: '日期',
	relativeDates: '昨天, 明天, 后天, [下上]个?(?:周|星期|月)',
	pathChanges: '删除, 已删, 移除, 改名, 重命名, 迁移, 取代, 废弃, 不再, 曾经, 原来',
};
