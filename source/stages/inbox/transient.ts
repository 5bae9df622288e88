// What is no standing fact. A wrong guess costs little, since the item only waits in the inbox for a person.
import {isAssertion, type Statement, statementsOf} from '../../compare/statements.ts';
import {labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';

const chatter =
	/^(?:(?:lol|ok(?:ay)?|hmm+|yes|yep|cool|great|nice|thanks?(?: you)?|thx|hi|hello|hey|bye|good (?:morning|night)|test(?:ing)?|asdf\w*|never ?mind|ignore this|done|got it|sounds good|lunch)\b[\s,.!]*)+$|^(?:brb|afk|be right back|back in \d|remind me in \d)/i;

const progress =
	/^(?:(?:i'?m|i am|we'?re|we are) (?:still |now |just |currently )?|(?:still|currently|right now,?|now) )(?:\p{L}+ing|stuck|blocked|halfway)\b|^(?:(?:waiting|working) (?:for|on)|looking (?:into|at)|about to|halfway through|done with|wip|in progress|progress:|status:|next up)(?!\p{L})/iu;

/** Verbs of work done. Those of a lasting change, such as "moved" and "switched", tell a fact. */
const workDone =
	'fixed|worked|looked|refactored|reviewed|debugged|investigated|finished|completed|started|continued|pushed|merged|committed|rebased|ran|reran|spent|tried|tested|cleaned|opened|closed|wrote|implemented|added|updated|paired|met|attended|discussed|did|helped';
const recently = '(?:today|yesterday|tonight|this (?:morning|afternoon|evening|session))[,:]? ';
// Without "I" or "today" the next word must show that it is a verb: "Closed the ticket", but "Closed days come from".
const journal = new RegExp(
	`^(?:${recently}(?:(?:i|we) \\p{L}+|${workDone})|(?:i|we) (?:just |finally |also )?(?:${workDone})|(?:just |finally )?(?:${workDone}) (?:the|an?|on|up|into|at|with|through|some|all|most|my|two|three|PR|issue|ticket|\\d+|\\p{L}+ing))\\b`,
	'iu',
);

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
		tokens.some(({kind, text}) => ['must', 'should', 'if'].includes(kind) || /^(always|never|because)$/i.test(text))
	);
}
