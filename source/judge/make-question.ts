import {headingsOver} from '../kb/entries/headings.ts';
import type {Note} from '../note/note.ts';
import type {Kind, Question} from '../pass/question.ts';
import {digest} from '../support/hash.ts';
import '../support/schema.ts';
import {Rejection} from '../pass/rejection.ts';

type Parts<Reply, Value> = Pick<Question, 'subjects' | 'isOptional' | 'show'> & {
	readonly notes: readonly Note[];
	readonly read: (reply: Reply, reportProblem: (problem: string) => void) => Value;
};

/** Makes a question whose `read` sees only replies that fit the kind's schema. */
export function makeQuestion<Reply, Value>(
	kind: Kind<Reply>,
	{notes, read, ...parts}: Parts<Reply, Value>,
): Question<Value> {
	return {
		...parts,
		kind,
		id: digest(kind.name, ...parts.subjects),
		notes: notes.map(({origin}) => origin),
		read(reply, reportProblem) {
			const parsed = kind.schema.safeParse(reply);
			if (parsed.success) return read(parsed.data, reportProblem);
			const [issue] = parsed.error.issues;
			throw new Rejection(`it does not fit the schema (${[...(issue?.path ?? []), issue?.message].join(': ')})`);
		},
	};
}

/** A note as a model sees it: the fields that bear on what it says, the headings over an entry, and its body. */
export function documentOf(note: Note): Record<string, string> {
	const {description, type, status, authority, created, updated = created} = note.fields;
	const under = headingsOver(note);
	const fields = Object.entries({description, type, status, authority, updated, under}).filter(([, value]) => value);
	return {[note.path]: `${fields.map(field => field.join(': ')).join('\n')}\n\n${note.body.trim()}`};
}
