import fc from 'fast-check';
import {expect, test} from 'vitest';
import {JsonText} from '../../source/clients/install/json-text.ts';

test('removing what was added gives back the same bytes', () => {
	const object = fc.dictionary(fc.constantFrom('a', 'b', 'c', ',', '//'), fc.jsonValue({maxDepth: 2}));
	fc.assert(
		fc.property(object, fc.constantFrom(0, 2, 4, '\t'), fc.boolean(), (data, indent, hasComments) => {
			const plain = JSON.stringify({list: Object.values(data), data}, undefined, indent);
			const text = hasComments ? plain.replaceAll('\n', ' // a, b\n') : plain;
			const length = Object.keys(data).length;
			const json = new JsonText(text);
			json.push(['list'], {deep: [1]});
			json.set(['data'], 'added', [true]);
			expect([json.get(['list', length]), json.get(['data', 'added'])]).toEqual([{deep: [1]}, [true]]);
			json.remove(['list', length]);
			json.remove(['data', 'added']);
			expect(json.text).toBe(text);
		}),
		{seed: 1},
	);
});

test.each([
	['{\n  "a": 1,\n  "x": 2,\n  "b": 3\n}', '{\n  "a": 1,\n  "b": 3\n}'],
	['{"x": 2, "b": 3}', '{ "b": 3}'],
	['{"a": 1, // one\n "x": 2}', '{"a": 1 // one\n }'],
	['{"a": 1 /* , */, "x": 2}', '{"a": 1 /* , */}'],
	['{\n  // why\n  "x": 2\n}', '{\n  // why\n}'],
])('removing x from %j', (before, after) => {
	const json = new JsonText(before);
	json.remove(['x']);
	expect(json.text).toBe(after);
});
