import {holdsDisclaimer} from '../../language/disclaimers.ts';
import {isEveryday} from '../../language/everyday.ts';
import {tokenize} from '../../language/tokenize.ts';
import type {Token} from '../../language/tokens.ts';
import {blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {type Removal, removal} from '../../pass/proposal.ts';
import {type Day, dayOf} from '../../support/days.ts';
import {capitalize} from '../../support/text.ts';
import type {InboxItem} from './items.ts';
import {dayIn, isContainerLabel, openingDayOf, openingTimeOf} from './labels.ts';

/** An inbox item, read for what it says and when it was said. */
export type Capture = {
	readonly file: Note;
	readonly item: InboxItem;
	/** The item as a note of its own, under the headings that say what it is about. */
	readonly words: Note;
	/** Its file's name, where that may be all that says what it is about. */
	readonly subject?: string;
	readonly day: Day;
	/** What the words leave out: a time of day, and headings that are only "Inbox" or a date. */
	readonly omitted: readonly Removal[];
};

export function readCapture(file: Note, item: InboxItem, today: Day): Capture {
	const labels = item.labels.map(block => ({level: block.level, text: blockText(file.text, block)}));
	const telling = labels.filter(({text}) => !isContainerLabel(text));
	const days = [openingDayOf(item.text), ...labels.map(({text}) => dayIn(text)).reverse(), dayIn(file.stem)];
	// Under "Schedule" a time is the fact itself.
	const isLogged = telling.length === 0 && (labels.length > 0 || dayIn(file.stem) !== undefined);
	const time = isLogged ? openingTimeOf(item.text) : '';
	const text = [
		...telling.map(({level, text: heading}) => `${'#'.repeat(level)} ${heading}`),
		item.text.slice(time.length),
		...item.definitions.map(({from, to}) => file.text.slice(from, to).trimEnd()),
	].join('\n\n');
	const omitted = [...labels.map(label => label.text).filter(isContainerLabel), time.trim()].filter(Boolean);
	return {
		file,
		item,
		words: file.with({path: 'note.md', role: 'note', text: `${text.trimEnd()}\n`}),
		subject: telling.length === 0 && item.kind !== 'file' ? subjectOf(file, item) : undefined,
		day: [...days, dayOf(file.mtime)].find(day => day !== undefined && day <= today) ?? today,
		omitted: omitted.map(each => removal(file, each)),
	};
}

/** A name such as `anna` or `never-do` says something that `today` and `captured-2` do not. */
function subjectOf({stem}: Note, {text}: InboxItem): string | undefined {
	const name = stem.replace(/[_-]+/g, ' ');
	if (!/^[\p{L} ]{3,40}$/u.test(name) || isContainerLabel(name)) return undefined;
	const isName = (token: Token): boolean =>
		token.isTerm &&
		token.text.length > 2 &&
		!isEveryday(token) &&
		!text.toLowerCase().includes(token.text.toLowerCase());
	return holdsDisclaimer(name) || tokenize(name).some(isName) ? capitalize(name) : undefined;
}

/** Names all of an item, for a choice that drops it. */
export function wordsOfItem({file, item}: Capture): Removal[] {
	return [removal(file, file.text.slice(item.from, item.to))];
}
