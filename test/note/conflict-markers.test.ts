import {expect, test} from 'vitest';
import {findConflictMarkers} from '../../source/note/conflict-markers.ts';

const markersIn = text => findConflictMarkers(text).map(({from, to}) => text.slice(from, to).trim());

test('finds each marker line, in the diff3 style and with CRLF too', () => {
	const lines = ['<<<<<<< HEAD', 'a', '||||||| base', 'b', '=======', 'c', '>>>>>>> 1a2b3c (Rename <x> to y)'];
	expect(markersIn(`Intro\r\n${lines.join('\r\n')}\r\n`)).toEqual(lines.filter(line => line.length > 1));
});

test('finds a marker that was left behind alone', () => {
	expect(markersIn('Kept.\n>>>>>>> origin/main')).toEqual(['>>>>>>> origin/main']);
});

test('finds a conflict that follows a fence, or whose sides each open one', () => {
	expect(markersIn('```\nx\n```\n<<<<<<< a\n```sh\n=======\n```bash\n>>>>>>> b\nls\n```\n')).toHaveLength(3);
});

test.each([
	['an example in a fence', '````md\n```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n```\n````\n'],
	['an underlined heading', 'Install\n=======\n\nLook for `<<<<<<<` after a merge.\n'],
	['a banner', '>>>>>>> READ THIS <<<<<<<\n<<<<<<<<<<<<<<<<\n'],
])('takes %s for none', (_name, text) => {
	expect(markersIn(text)).toEqual([]);
});
