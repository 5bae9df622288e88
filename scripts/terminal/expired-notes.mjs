/** A KB, as a map of path to text, whose notes are all unrelated, listed in the index and due for pruning. */
export function expiredNotes(count) {
	const names = Array.from({length: count}, (_, index) => `feedback-${String(index + 1).padStart(4, '0')}`);
	const notes = names.map((name, index) => {
		const words = Array.from({length: 6}, (_, place) => wordFor(index * 6 + place));
		const fields = `name: ${name}\ndescription: About ${words[0]}\ntype: feedback\ntags: [notes]\ncreated: 2020-01-01\nupdated: 2020-01-01`;
		return [`memory/${name}.md`, `---\n${fields}\n---\n\nThe ${words.join(' ')}.\n`];
	});
	const index = names.map(name => `- [${name}](memory/${name}.md)\n`).join('');
	return {...Object.fromEntries(notes), 'DREAM.md': '# House rules\n', 'MEMORY.md': index};
}

/** A different pronounceable word for each number. */
function wordFor(number) {
	const syllables = ['ba', 'ko', 'mi', 'tu', 'ra', 'zo', 'ne', 'vu', 'pa', 'lo'];
	return `${[...String(number).padStart(4, '0')].map(digit => syllables[digit]).join('')}k`;
}
