// The oracle here knows the sentences that it wrote, and looks for their letters. It shares nothing with the loss check.
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {takeSafe} from '../../source/pass/answers.ts';
import {dreamNote, writeFolder} from '../support/folders.ts';
import {plannerFor} from '../support/run-pass.ts';
import {seeded} from './messy-kb.ts';

const scripts = [
	{
		space: ' ',
		stop: '.',
		words: 'the any all a no not only must may was is MB Mb backups copy nightly offsite keys rotate 3 30 before after',
	},
	{
		space: ' ',
		stop: '.',
		words: 'der die kein nicht nur muss darf Sicherung läuft täglich Schlüssel Maße Masse vor nach',
	},
	{space: ' ', stop: '.', words: 'не все любой только копия копии ключи хранятся ночью до после сервер'},
	{space: ' ', stop: '.', words: 'δεν όλα μόνο αντίγραφα κλειδιά νύχτα πριν μετά διακομιστής'},
	{space: ' ', stop: '.', words: 'لا كل فقط النسخ المفاتيح ليلا قبل بعد الخادم'},
	{space: ' ', stop: '।', words: 'नहीं सभी केवल बैकअप कुंजी रात पहले बाद सर्वर कम काम'},
	{space: '', stop: '。', words: '不 都 只 备份 密钥 每晚 之前 之后 服务器 必须 可以 复制'},
	{space: '', stop: '。', words: 'は を も だけ バックアップ 鍵 毎晩 前 後 しない する'},
].map(script => ({...script, words: script.words.split(' ')}));

const changes = [
	(words, at, word) => words.with(at, word),
	(words, at) => words.toSpliced(at, 1),
	(words, at, word) => words.toSpliced(at, 0, word),
	(words, at) => [words[at], ...words.toSpliced(at, 1)],
	words => words,
];

/** A sentence, the same with one word changed, dropped, added or moved, and two others. */
const sentences = fc.constantFrom(...scripts).chain(({space, stop, words}) => {
	const word = fc.constantFrom(...words);
	const some = fc.array(word, {minLength: 6, maxLength: 10});
	return fc
		.tuple(some, fc.constantFrom(...changes), fc.nat(5), word, some, some)
		.map(([own, change, at, other, ...rest]) =>
			[own, change(own, at, other), ...rest].map(all => all.join(space) + stop),
		);
});

const shape = fc.constantFrom(
	all => all.join('\n\n'),
	all => all.join(' '),
	all => all.map(text => `- ${text}`).join('\n'),
	all => all.map((text, place) => `${place + 1}. ${text}`).join('\n'),
	all => all.map((text, place) => `## ${['Fonts', 'Queues', 'Locks'][place]}\n\n${text}`).join('\n\n'),
	all => `| Rule |\n|---|\n${all.map(text => `| ${text} |`).join('\n')}`,
	([first, ...rest]) => `${first}\n\n**Why:** ${rest.join(' ')}`,
	([first, ...rest]) => `# ${first}\n\n${rest.map(text => `> ${text}`).join('\n')}`,
);

const note = (name, body) => dreamNote(name, body, {description: 'misc'});

const folders = {
	merge: ([one, twin, shared], write) => ({
		...note('tech-a', write([one, shared])),
		...note('tech-b', write([twin, shared])),
	}),
	compact: ([one, twin, other], write) => note('tech-a', write([one, twin, other])),
	split: ([one, twin, other], write) => note('tech-misc', write([one, other, twin])),
	inbox: ([one, twin, other], write) => ({...note('tech-a', one), 'raw/inbox/a.md': write([twin, other])}),
};

test.each(Object.keys(folders))('%s keeps every wording unattended', async stage => {
	await fc.assert(
		fc.asyncProperty(sentences, shape, async (all, write) => {
			const planner = plannerFor(writeFolder(folders[stage](all, write)), {
				only: [stage],
				context: {isUnattended: true},
			});
			const {after} = await planner.plan({decide: takeSafe});
			// A title may live on as an alias.
			const bodies = [...after.notes, ...after.inbox].flatMap(({body, fields}) => [body, ...fields.aliases]).join('\n');
			expect(all.slice(0, 3).filter(sentence => !bodies.includes(sentence))).toEqual([]);
		}),
		seeded(150),
	);
});

test('exact twins merge in every script', async () => {
	await fc.assert(
		fc.asyncProperty(sentences, async ([one]) => {
			const files = {...note('tech-a', `${one} See \`backup.sh\`.`), ...note('tech-b', `${one} See \`backup.sh\`.`)};
			const {after} = await plannerFor(writeFolder(files), {only: ['merge']}).plan({decide: takeSafe});
			expect(after.notes.map(({body}) => body.split(one).length - 1)).toEqual([1]);
		}),
		seeded(100),
	);
});
