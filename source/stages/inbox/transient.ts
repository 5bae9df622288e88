// What is no standing fact. A wrong guess costs little, since the item only waits in the inbox for a person.
import {isAssertion, type Statement, statementsOf} from '../../compare/statements.ts';
import {anyOf, exactPattern} from '../../language/word-lists.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';

const chatter = new RegExp(String.raw`^(?:${anyOf('chatter')}\b[\s,.!]*)+$|^${anyOf('awayMessages')}`, 'i');

const progress = new RegExp(`^${anyOf('progressReports')}`, 'iu');
const ruleWord = exactPattern('ruleWords');

const workDone = anyOf('pastWorkVerbs');
const journalOpenings = [
	String.raw`${anyOf('recentTimes')}[,:]? (?:(?:i|we) \p{L}+|${workDone})`,
	`(?:i|we) (?:just |finally |also )?${workDone}`,
	`(?:just |finally )?${workDone} ${anyOf('objectOpeners')}`,
];
const journal = new RegExp(String.raw`^(?:${journalOpenings.join('|')})\b`, 'iu');

/** Why an item is taken for chatter, a progress report or a journal entry, or nothing if it may be a standing fact. */
export function whyTransient(item: Note): string | undefined {
	const statements = statementsOf(item).filter(isAssertion);
	if (item.blocks.every(({kind}) => kind === 'html' || kind === 'heading')) return 'holds no sentence';
	if (statements.length === 0 || statements.some(givesRule)) return undefined;
	const texts = statements.map(({claim}) => claim.text.replace(/^[\d\s:/.,*[\]()|—–-]+/, ''));
	if (texts.every(text => chatter.test(text))) return 'reads like chatter';
	if (progress.test(texts[0] ?? '')) return 'reads like a progress report';
	return journal.test(texts[0] ?? '') ? 'reads like a journal entry' : undefined;
}

function givesRule({claim, tokens}: Statement): boolean {
	return (
		labelOf(claim.text) !== '' ||
		tokens.some(({kind, text}) => ['must', 'should', 'if'].includes(kind) || ruleWord.test(text))
	);
}
