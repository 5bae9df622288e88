import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: '안, 못, 않, 없, 말, 아니, 금지',
	must: '반드시',
	only: '오직',
	always: '항상, 모든, 언제나',
	if: '경우, 만약',
	or: '또는',
	also: '또한',
	use: '사용',
	and: '및, 그리고',
	it: '그, 이, 그것, 이것',
	other: '수, 것, 있, 한다, 하, 합니다, 우리',
};

export const lists: WordLists = {
	presentAdverbs: '이제, 지금, 현재',
	opposites: '활성화 / 비활성화',
	environments: '운영, 스테이징',
	manyValuedVerbs: '좋아',
	finished: '완료',
	changes: '변경',
	unfinished: '미완료',
	dateLabels: '날짜',
	relativeDates: '어제, 내일, (?:다음|지난) ?[주달]',
	pathChanges: '삭제, 제거, 이전에',
};
