// How every scripted judge answers, whether it stands behind `exec:`, a stand-in for an agent or a mock API.

/** The answers that change nothing. */
const quiet = {
	audit: {corrections: [], duplicates: []},
	inbox: {durable: true, reason: ''},
	episodes: {lesson: 'none', description: '', rewrites: [], reason: ''},
	pair: {relation: 'related', quoteA: '', quoteB: '', stale: 'neither', reason: ''},
	note: {contradictions: [], indexLine: null},
	merge: {rewrites: []},
	correction: {new: null, reason: ''},
	split: {parts: [], reason: ''},
	shorter: {rewrites: [], reason: ''},
	refresh: {changes: []},
};

/**
 * A rule is `{kind, about, answer}`, and holds for the questions whose fields have every word of `about`. For a pair,
 * `about` names a and b as the answer means them, whichever way round the question has them.
 */
export function answersTo({kind, questions}, rules = []) {
	const answerTo = question => {
		const fits = rule =>
			rule.kind === kind && (rule.about ?? []).every(word => JSON.stringify(question).includes(word));
		const {about = [], answer} = rules.find(fits) ?? {};
		const whole = {...quiet[kind], ...answer};
		if (kind !== 'pair' || about.length === 0 || question.a.includes(about[0])) return whole;
		return {...whole, quoteA: whole.quoteB, quoteB: whole.quoteA, stale: {a: 'b', b: 'a'}[whole.stale] ?? whole.stale};
	};
	// Without a rule for the audit it is a judge from before the audit, and passes over it.
	if (kind === 'audit' && !rules.some(rule => rule.kind === kind)) return {answers: []};
	return {answers: questions.map(question => ({id: question.id, answer: answerTo(question)}))};
}

/** The same, from no more than a model is given. */
export function answersToPrompt(prompt, schema, rules) {
	const fields = Object.keys(schema.properties.answers.items.properties.answer.properties).join();
	const kind = Object.keys(quiet).find(name => Object.keys(quiet[name]).join() === fields);
	const {questions} = JSON.parse(prompt.slice(prompt.indexOf('\n{\n'), prompt.lastIndexOf('\n}') + 2));
	return answersTo({kind, questions}, rules);
}
