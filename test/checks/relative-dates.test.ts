import {expect, test} from 'vitest';
import {findRelativeDates} from '../../source/checks/relative-dates.ts';
import {noteOf} from '../support/notes.ts';

const phrasesIn = (body, {updated = '2026-04-01', path = 'boiler.md'} = {}) =>
	findRelativeDates(noteOf(`---\nupdated: ${updated}\n---\n\n${body}\n`, path), '2026-06-01').map(
		({message}) => message.split('"')[1],
	);

test.each([
	['We ship next week.', 'next week'],
	['The chimney sweep is pencilled in for next Friday.', 'next Friday'],
	['The lease ends in ten days.', 'in ten days'],
	['The audit is in 3 weeks.', 'in 3 weeks'],
	['The new boiler will be fitted in two weeks.', 'in two weeks'],
	['Renew the permit in ten days.', 'in ten days'],
	['The discount runs until the end of this month.', 'this month'],
	['The pump was swapped a couple of days ago.', 'a couple of days ago'],
	['The inspection is two weeks from now.', 'two weeks from now'],
	['Der Techniker kommt nächsten Mittwoch.', 'nächsten Mittwoch'],
	['Der Techniker kommt in zehn Tagen.', 'in zehn Tagen'],
	['Le plombier passe mardi prochain.', 'mardi prochain'],
	['El técnico viene el próximo lunes.', 'próximo lunes'],
	['Мастер придёт завтра.', 'завтра'],
	['师傅下个月来。', '下个月'],
])('%j is reported in an old note', (body, phrase) => {
	expect(phrasesIn(body)).toEqual([phrase]);
});

test.each([
	'The boiler is bled every Wednesday.',
	'Report the errors of the last week.',
	'Invoices go out on the last Friday of the month.',
	'The shed was built in ten days.',
	'Tokens expire in 30 days.',
	'A reset link expires in two days.',
	'Refunds are paid in five days.',
	'Each Friday, plan next week.',
	'She wrote: "Thanks. I will call tomorrow. Bye."',
	'> See you next week.',
	'Run `remind tomorrow` to snooze.',
	'## 2026-04-01\n\nThe fitter comes tomorrow.',
	'Der Kessel startet jeden Morgen.',
	'La caldera arranca por la mañana.',
])('%j is not', body => {
	expect(phrasesIn(body)).toEqual([]);
});

test('a fresh note and a dated log still mean what they say', () => {
	expect(phrasesIn('The fitter comes next week.', {updated: '2026-05-30'})).toEqual([]);
	expect(phrasesIn('The fitter comes next week.', {path: '2026-04-01.md'})).toEqual([]);
});
