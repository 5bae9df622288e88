import {expect, test} from 'vitest';
import {applyEdits, create} from '../../source/kb/edits.ts';
import {loadKb} from '../../source/kb/load.ts';
import {checkFollowedLinks} from '../../source/pass/loss/only-links-moved.ts';
import {writeFolder} from '../support/folders.ts';

/** Every file's text after some edits. Following must pass the loss check. */
function textsAfter(files, edits, folder = '') {
	const before = loadKb(writeFolder(files) + folder);
	const {edited, draft} = applyEdits(before, edits, 0);
	expect(checkFollowedLinks(before, edited, draft)).toEqual([]);
	return Object.fromEntries([...draft.files].map(([path, {text}]) => [path, text]));
}

const move = (path, to) => ({kind: 'move', path, to});
const merge = (path, successor) => ({kind: 'delete', path, successor, isMerged: true});
const vault = {'.obsidian/app.json': '{}'};

test.each([
	['[[Rye loaf#Crust|it]] ![[rye loaf]]', '[[Dark rye#Crust|it]] ![[Dark rye]]'],
	['[[Bread/Rye loaf]]', '[[Dark rye]]'],
	['[a](Rye%20loaf)', '[a](Baking/Bread/Dark%20rye)'],
	['[a](<Baking/Bread/Rye loaf.md?plain=1#top> "b")', '[a](<Baking/Bread/Dark rye.md?plain=1#top> "b")'],
	['[a](/Baking/Bread/Rye%20loaf.md)', '[a](/Baking/Bread/Dark%20rye.md)'],
	['[a]: <./Baking/Bread/Rye loaf.md>', '[a]: <./Baking/Bread/Dark rye.md>'],
	["<a href='Baking/Bread/Rye%20loaf.md'>a</a>", "<a href='Baking/Bread/Dark%20rye.md'>a</a>"],
	['@Baking/Bread/Rye\\ loaf.md', '@Baking/Bread/Dark\\ rye.md'],
	['`mem:Baking/Bread/Rye loaf`', '`mem:Baking/Bread/Dark rye`'],
	['Read Rye loaf.md or `Bread/Rye loaf.md`.', 'Read Dark rye.md or `Bread/Dark rye.md`.'],
	['%% [[Rye loaf]] %%', '%% [[Dark rye]] %%'],
	['---\nup: "[[Rye loaf]]"\n---\n', '---\nup: "[[Dark rye]]"\n---\n'],
	['`cat Rye loaf.md` and loaf.md', '`cat Rye loaf.md` and loaf.md'],
])('%j follows a move, in a note and in a README', (before, after) => {
	const files = {...vault, 'Baking/Bread/Rye loaf.md': 'A', 'Hub.md': before, 'README.md': before};
	const texts = textsAfter(files, [move('Baking/Bread/Rye loaf.md', 'Baking/Bread/Dark rye.md')]);
	expect([texts['Hub.md'], texts['README.md']]).toEqual([after, after]);
});

test('a name may hold a #, or follow Chinese with no space', () => {
	const files = {
		'F# basics.md': 'A',
		'F.md': 'B',
		'hub.md': '[[F# basics]] [[F# basics#Types|x]] [[F#Keys]] 详见F.md文件',
	};
	expect(textsAfter(files, [move('F# basics.md', 'fsharp.md'), move('F.md', 'keys.md')])['hub.md']).toBe(
		'[[fsharp]] [[fsharp#Types|x]] [[keys#Keys]] 详见keys.md文件',
	);
});

test('a partial path is matched by its ending, not by its last part', () => {
	const files = {...vault, 'a/Trips/List.md': 'A', 'Shop/List.md': 'B', 'Shop/Hub.md': '[[Trips/List]] [[List]]'};
	expect(textsAfter(files, [move('a/Trips/List.md', 'a/Trips/Bags.md')])['Shop/Hub.md']).toBe('[[Bags]] [[List]]');
});

test('a new target is written so that no other file of the vault answers to it', () => {
	const files = {...vault, 'New.md': 'A', 'Sub/Old.md': 'B', 'Sub/New.md': 'C', 'Sub/Hub.md': '[[Old]] [a](Old.md)'};
	expect(textsAfter(files, [merge('Old.md', 'New.md')], '/Sub')['Hub.md']).toBe('[[Sub/New]] [a](./New.md)');
});

test('a new name stays a name in a wiki link and in YAML', () => {
	const files = {'a.md': 'A', 'b.md': 'B', 'hub.md': "---\nup: '[[a]]'\nrelated: [a]\n---\n[[b|it]]"};
	expect(textsAfter(files, [move('a.md', "Ann's, 2.md"), move('b.md', 'b [old].md')])['hub.md']).toBe(
		"---\nup: '[[Ann''s, 2]]'\nrelated: [\"Ann's, 2\"]\n---\n[it](b%20[old].md)",
	);
});

test('the links in text that moves to another folder still work', () => {
	const text = '[a](near.md) ![b](img/b.png) [c](../top.md) [[near]] [d](https://example.com/d)';
	const files = {
		'x/old.md': text,
		'x/near.md': 'A',
		'x/img/b.png': '',
		'y/near.md': 'B',
		'y/new.md': '',
		'top.md': 'C',
	};
	const expected = '[a](../x/near.md) ![b](../x/img/b.png) [c](../top.md) [[x/near]] [d](https://example.com/d)';
	const copy = {kind: 'splice', path: 'y/new.md', splices: [{from: 0, to: 0, text}]};
	expect(textsAfter(files, [copy, merge('x/old.md', 'y/new.md')])['y/new.md']).toBe(expected);
	expect(textsAfter(files, [move('x/old.md', 'y/moved.md')])['y/moved.md']).toBe(expected);
});

test('a link to a heading follows it through a split', () => {
	const [bees, hens] = [
		'## Bees\n\nSee [below](#the-hens) and [[#Bees]].\n',
		'## The hens\n\n### Feed\n\nCorn. ^corn\n',
	];
	const files = {
		'farm.md': `${bees}\n${hens}`,
		'hub.md': '[[farm]] [[farm#The hens]] [a](farm.md#the-hens) [[farm#Feed]] [[farm#^corn]]',
		'MEMORY.md': '- [Farm](farm.md)\n- [Hens](farm.md#the-hens)\n',
	};
	const sections = new Map(Object.entries({Bees: 'bees.md', 'The hens': 'hens.md'}));
	const removal = {kind: 'delete', path: 'farm.md', successor: 'bees.md', sections};
	expect(textsAfter(files, [create('bees.md', bees), create('hens.md', hens), removal])).toMatchObject({
		'hub.md': '[[bees]] [[hens#The hens]] [a](hens.md#the-hens) [[hens#Feed]] [[hens#^corn]]',
		'bees.md': '## Bees\n\nSee [below](hens.md#the-hens) and [[#Bees]].\n',
		'MEMORY.md': '- [Hens](hens.md#the-hens)\n',
	});
});

test.each([
	['related: ["[[old]]", "[[new]]"]\n', ''],
	['supersedes: old\n', ''],
	['related: [old, new, other]\n', 'related: [other]\n'],
	['related: [other, old.md, new]\n', 'related: [other]\n'],
	['related: [old, other, new, gone] # why\n', 'related: [other, gone] # why\n'],
	['related:\n  - "[[old]]"\n  - other\n  - new\n', 'related:\n  - other\n'],
	['related: ["[[old|the first try]]"]\n', 'related: ["the first try"]\n'],
])("after a merge, the note's %j names neither itself nor the removed note", (before, after) => {
	const files = {'old.md': 'A', 'other.md': 'B', 'new.md': `---\n${before}type: tech\n---\nC`};
	expect(textsAfter(files, [merge('old.md', 'new.md')])['new.md']).toBe(`---\n${after}type: tech\n---\nC`);
});

test('a list that named both merged notes names the one that is left, once', () => {
	const files = {'old.md': 'A', 'new.md': 'B', 'hub.md': '---\nrelated: [old, new]\nsee_also: [old]\n---\n'};
	expect(textsAfter(files, [merge('old.md', 'new.md')])['hub.md']).toBe('---\nrelated: [new]\nsee_also: [new]\n---\n');
});

test('the loss check refuses a list that lost an item which is no link', () => {
	const before = loadKb(writeFolder({'a.md': '---\nup: ["[[b]]", kept]\n---\n', 'b.md': 'B'}));
	const files = new Map(before.files).set('a.md', before.files.get('a.md').with({text: '---\nup: []\n---\n'}));
	expect(checkFollowedLinks(before, before, before.with({files}))).toMatchObject([{kind: 'lost'}]);
});
