import type {Token} from './tokens.ts';

/** Whether a sentence speaks of work as unfinished or as finished. */
export type Status = 'open' | 'done';

const open =
	/\b(not (?:yet )?(?:been )?(?:done|fixed|merged|shipped|started|implemented|resolved|closed|supported|verified)|(?:not|\w+n['’]t)\b[^.;]{0,40}\byet|still (?:open|pending|broken|blocked|failing|needs?|to do|missing)|remains? open|is open|(?:is|are|currently|status:?\W*) (?:broken|blocked|pending|unresolved|planned|in progress)|blocked (?:on|by)|in progress|to-?do|wip|(?<!without )waiting (?:on|for)|plan(?:ned|s)? to|next steps?|unfixed|noch offen|pendiente|en cours|pendente)\b|未完成|待办|未対応|미완료/i;

const done =
	/\b(done|fixed|resolved|closed|merged|shipped|landed|completed?|finished|implemented|erledigt|behoben|resuelto|completado|concluído)\b|terminé|已完成|已修复|完了|修正済|완료/i;

const past = /\b(previously|formerly|originally|used to|was|were|had been)\b/i;

const condition = /\b(if|when|once|until|before|after|unless|will|must|should|to be|needs?|not|never)\b[^.;:]*$/i;

/** The status that a sentence gives, with the words that give it. */
export function statusOf(text: string): {readonly status: Status; readonly words: string} | undefined {
	const prose = text.slice(0, 600).replace(/`[^`]*`/g, ' ');
	if (prose.startsWith('[ ]')) return undefined;
	const openMatch = open.exec(prose);
	const doneMatch = done.exec(openMatch ? prose.replace(open, ' ') : prose);
	const isOpen = openMatch && !past.test(prose.slice(0, openMatch.index));
	const isDone = doneMatch && !condition.test(prose.slice(0, doneMatch.index));
	if (isOpen) return isDone ? undefined : {status: 'open', words: openMatch[0]};
	return isDone ? {status: 'done', words: doneMatch[0]} : undefined;
}

const retiredAfter =
	/^(retired|removed|deleted|dropped|decommissioned|deprecated|replaced|cancell?ed|gone|uninstalled|discontinued|abandoned|sunset|gekündigt|abgeschaltet|entfernt|eliminado|supprimé|废弃|下线|廃止)$/i;
const leaving = /^(mov|migrat|switch)/;

/** The names that a sentence says are no longer in use: "moved off X", "X was retired", "replaced X with Y". */
export function retiredNames(tokens: readonly Token[]): Token[] {
	return tokens.filter((token, index) => {
		if (!token.isTerm || token.kind === 'number' || (token.kind === 'word' && !/^\p{Lu}/u.test(token.text)))
			return false;
		// In "moved from Node 18 to Node 20" the name stays.
		if (tokens.indexOf(token) !== tokens.lastIndexOf(token)) return false;
		const before = tokens.slice(0, index).filter(({kind}) => kind !== 'the');
		const after = tokens.slice(index + 1, index + 5);
		if (before.some(({kind}) => ['if', 'will', 'may', 'should'].includes(kind))) return false;
		const [previous = '', second = ''] = before
			.slice(-2)
			.reverse()
			.map(({text}) => text.toLowerCase());
		const isDenied = before.some(({kind}) => kind === 'negation');

		if (/^(off|from)$/.test(previous))
			return !isDenied && before.some(({key, text}) => leaving.test(key) && /(ed|ing)$/.test(text));
		if (/^(use|using|uses)$/.test(previous)) return /^(longer|stopped)$/.test(second);
		if (/^(replaced|dropped|retired|abandoned|ditched|decommissioned)$/.test(previous)) return !isDenied;
		if (/^(switched|turned|shut)$/.test(previous))
			return !isDenied && after.some(({text}) => /^(off|down)$/.test(text));
		const verb = after.findIndex(({text}) => retiredAfter.test(text));
		const between = after.slice(0, Math.max(0, verb));
		return (
			between.some(({kind}) => kind === 'was' || kind === 'is') &&
			between.every(({kind}) => ['was', 'is', 'other', 'word'].includes(kind))
		);
	});
}
