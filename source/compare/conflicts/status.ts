/** Whether a sentence speaks of work as unfinished or as finished. */
export type Status = 'open' | 'done';

const open =
	/\b(not (?:yet )?(?:been )?(?:done|fixed|merged|shipped|started|implemented|resolved|closed|supported|verified)|(?:not|\w+n['’]t)\b[^.;]{0,40}\byet|still (?:open|pending|broken|blocked|failing|needs?|to do|missing)|remains? open|is open|(?:is|are|currently|status:?\W*) (?:broken|blocked|pending|unresolved|planned|in progress)|blocked (?:on|by)|in progress|to-?do|wip|(?<!without )waiting (?:on|for)|plan(?:ned|s)? to|next steps?|unfixed|noch offen|pendiente|en cours|pendente)\b|未完成|待办|未対応|미완료/i;

const done =
	/\b(done|fixed|resolved|closed|merged|shipped|landed|completed?|finished|implemented|erledigt|behoben|resuelto|completado|concluído)\b|terminé|已完成|已修复|完了|修正済|완료/i;

const past = /\b(previously|formerly|originally|used to|was|were|had been)\b|\bfrom $/i;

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
