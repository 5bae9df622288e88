import {readBlocks} from '../../note/blocks.ts';
import {splitSentences} from '../../note/sentences.ts';

/** A paragraph or list item that the speaker wrote. `sequel` is the block after it, whole, as after a colon. */
export type Paragraph = {readonly sentences: readonly string[]; readonly sequel: string};

/** Leaves out code, tables and quotations, which are usually someone else's words, pasted. */
export function paragraphsOf(message: string): Paragraph[] {
	const blocks = readBlocks(message, 0);
	return blocks.flatMap(({kind, from, content}, index) => {
		if ((kind !== 'paragraph' && kind !== 'item') || /^\s*>/.test(message.slice(from, content.from))) return [];
		const next = blocks[index + 1];
		return {
			sentences: splitSentences(message, content).map(range => message.slice(range.from, range.to)),
			sequel: next ? message.slice(next.from, next.group.to).trimEnd() : '',
		};
	});
}
