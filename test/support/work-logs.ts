import {addDays} from '../../source/support/days.ts';

const areas = [
	'seat map',
	'waiting list',
	'ticket mailer',
	'refund job',
	'gate scanner',
	'price rules',
	'sales report',
];
const tools = ['Redis', 'Postgres', 'Sidekiq', 'Stripe', 'Mailgun', 'Vite'];

/** What one writer says day after day, with values that keep changing. */
const sentences = [
	({area, number}) => `Finished **step ${number(12)}** of the ${area} plan.`,
	({number}) => `The suite has ${200 + number(90)} tests, and all pass.`,
	({area, number}) => `The ${area} timeout is ${5 * number(9)} seconds.`,
	({area, tool}) => `The ${area} now runs on ${tool}.`,
	({tool}) => `We moved off ${tool}.`,
	({area, pick}) => `Caching is ${pick(['enabled', 'disabled'])} for the ${area}.`,
	({area, pick}) => `The ${area} ${pick(['is', 'is not'])} ready for review.`,
	({number, pick}) => `Bug #${number(20)} is ${pick(['still open', 'fixed', 'blocked on design'])}.`,
	({area, number}) => `The working branch is \`${area.replace(' ', '-')}-${number(30)}\`.`,
	({number}) => `Coverage is ${70 + number(25)}%.`,
	({area}) => `**Next:** tidy the ${area} and ask for a review.`,
];

/** The places where a log gives its day. */
const forms = [
	(day, slug, body) => [`session_${day}_${slug}.md`, body],
	(day, slug, body) => [`${day.replaceAll('-', '')}-${slug}.md`, body],
	(day, slug, body) => [`${day.replaceAll('-', '/')}/${slug}.md`, body],
	(day, slug, body) => [`${slug}.md`, `# Work on ${day}\n\n${body}`],
	(day, slug, body) => [`${slug}.md`, `**Date:** ${day}\n\n${body}`],
	(day, slug, body) => [`${slug}.md`, `${day}: ${body}`],
	(day, slug, body) => [`${slug}.md`, `# Progress\n\n## ${day}\n\n${body}`],
];

/** Dated logs of one project, two a day, by path. They are the same in every run. */
export function workLogs(count) {
	let seed = 7;
	const number = limit => {
		seed = (seed * 48271) % 2147483647;
		return 1 + (seed % limit);
	};
	const pick = values => values[number(values.length) - 1];
	const logs = Array.from({length: count}, (_, index) => {
		const area = pick(areas);
		const lines = Array.from({length: number(7)}, () => pick(sentences)({area, tool: pick(tools), number, pick}));
		const body = pick([lines.join(' '), lines.join('\n\n'), `Worked on the ${area}.\n\n- ${lines.join('\n- ')}`]);
		const [path, text] = pick(forms)(addDays('2026-01-05', index >> 1), `${area.replace(' ', '-')}-${index}`, body);
		return [path, `---\ndescription: Work on the ${area}\ntype: project\n---\n\n${text}\n`];
	});
	return Object.fromEntries(logs);
}
