import type {Decision} from '../kb/decisions.ts';
import type {Edit} from '../kb/edits.ts';
import type {Evidence, Severity} from '../kb/finding.ts';
import type {Layout, Trust} from '../kb/layouts.ts';
import {findEntry} from '../note/frontmatter.ts';
import {isUpdatedKey} from '../note/keys.ts';
import type {Note} from '../note/note.ts';
import {setFields, type YamlFields} from '../note/set-fields.ts';
import type {Splice} from '../note/splice.ts';
import type {Day} from '../support/days.ts';

/** Text that a change takes away on purpose. The loss check lets nothing else go. */
export type Removal = {
	/** The origin of the file that held it. */
	readonly note: string;
	/** A claim, the opening words of one, a frontmatter entry, or the whole file. */
	readonly text: string;
	/** The sentence that stays and says the same in other words. */
	readonly keptAs?: string;
};

/** With `a` or `b` that side of a question wins. `-alt` deletes the losing note where they correct it, or the reverse. */
export type ChoiceKind =
	'a' | 'b' | 'a-alt' | 'b-alt' | 'accept' | 'shorter' | 'note' | 'pin' | 'drop' | 'merge' | 'both' | 'dismiss';

/** One way to answer a proposal, as plain data. */
export type Choice = {
	/** No two choices of a proposal have the same. */
	readonly kind: ChoiceKind;
	/** What choosing it does, in a few words. */
	readonly label: string;
	readonly edits: readonly Edit[];
	readonly removes: readonly Removal[];
	/** Text from outside the edited files that new text may draw on, such as a fetched page. */
	readonly sources?: readonly string[];
	/** The paths of notes that already hold what the edits take away. */
	readonly keepers?: readonly string[];
	/** Set only where the owner is asked about a pinned note by name: to forget it, or to redact a secret in it. */
	readonly overridesPin?: boolean;
	readonly remembers?: readonly Decision[];
};

/** A note's part in a conflict or in a pair that is worth a look. */
export type Contender = {
	readonly note: Note;
	/** The disputed or suspect sentences. */
	readonly passages: readonly Evidence[];
	/** The words at issue in them. */
	readonly words: readonly string[];
};

/** A kind of proposal that is too often wrong to stop a review for. `key` opens them from the overview. */
export type Aside = {readonly name: string; readonly key: string};

/** How a stage's proposals are reported. */
export type StageMeta = {
	/**
	 * The list or the count of the report that has them. Those of `other` are told beside it. Whatever a stage declares,
	 * a choice that merges or deletes a note is listed as a merge or a prune.
	 */
	readonly section: 'merges' | 'conflicts' | 'prunes' | 'ingested' | 'refreshed' | 'split' | 'relinked' | 'other';
	/** The rule under which `check` has them, or `false` where a finding says the same. */
	readonly rule: string | false;
	readonly severity: Severity;
	/** While they start unticked they are no stop of a review, and `check` sums them up, under this name. */
	readonly aside?: Aside;
	/** Their evidence is the reason for the change, and so is quoted above the diff. */
	readonly quotesEvidence?: boolean;
	/** Each must be seen with its diff, so line mode and `--auto` leave them for this command. */
	readonly waitsFor?: string;
	/** Its topic alone names a proposal, so the owner's refusal outlasts other edits to its files. */
	readonly isKeyedByTopic?: boolean;
};

/** A change that a stage offers. */
export type Proposal = {
	/** The same in every run for the same stage, topic and files, so an answer survives edits by other stages. */
	readonly id: string;
	readonly stage: string;
	readonly meta: StageMeta;
	readonly trust: Trust;
	/** The files concerned, named as they are on disk now. */
	readonly notes: readonly string[];
	/** Tells apart the proposals of one stage about the same files. */
	readonly topic: string;
	/** One line: a merge's result, a conflict's subject, a pruned note's type and age. */
	readonly summary: string;
	readonly reason: string;
	readonly evidence: readonly Evidence[];
	/** Ticking the proposal takes the first. */
	readonly choices: readonly [Choice, ...Choice[]];
	/** Choices that only a person would take. They are made and checked on first use, since most proposals are never opened. */
	readonly moreChoices?: () => readonly Choice[];
	/** A and B, for a proposal that is a question: it starts unanswered, whatever its trust. */
	readonly contenders?: readonly [Contender, Contender];
	/** Neither contender is put forward as the winner. */
	readonly isUnranked?: boolean;
	/** What the owner must be told even where proposals are not shown one by one, such as each dropped inbox item. */
	readonly notices?: readonly string[];
	/** The model that proposed it. Rules have no author. */
	readonly author?: string;
};

/** A proposal as a stage writes it. The fold names it, checks it and may lower its trust. */
export type Offer = Omit<Proposal, 'id' | 'stage' | 'meta' | 'notes' | 'topic' | 'evidence'> & {
	/** Where it is reported otherwise than its stage declares. */
	readonly meta?: Partial<StageMeta>;
	readonly notes: readonly Note[];
	readonly topic?: string;
	readonly evidence?: readonly Evidence[];
};

/** Every way to answer a proposal. */
export function choicesOf({choices, moreChoices}: Proposal): [Choice, ...Choice[]] {
	return [...choices, ...(moreChoices?.() ?? [])];
}

export function asideOf({meta, trust}: Proposal): Aside | undefined {
	return trust === 'optional' ? meta.aside : undefined;
}

/** The usual single choice. */
export function accept(label: string, edits: readonly Edit[], details: Partial<Choice> = {}): Choice {
	return {kind: 'accept', label, edits, removes: [], ...details};
}

export function removal(note: Note, text: string): Removal {
	return {note: note.origin, text};
}

/** Sets frontmatter fields, and names the values that they replace. */
export function changeFields(note: Note, fields: YamlFields): {splices: Splice[]; removes: Removal[]} {
	// An entry has no place for fields.
	if (note.entry) return {splices: [], removes: []};
	const replaced = Object.keys(fields).flatMap(key => findEntry(note.frontmatter, key) ?? []);
	return {
		splices: setFields(note.text, fields),
		removes: replaced.map(({from, to}) => removal(note, note.text.slice(from, to))),
	};
}

/** The field that makes a note count as updated on a day. A note that has no dates goes by its mtime, and gets none. */
export function updatedField(note: Note, day: Day, layout: Layout): YamlFields {
	const key = (
		findEntry(note.frontmatter, 'updated') ?? note.frontmatter?.entries.find(entry => isUpdatedKey(entry.key))
	)?.key;
	if (key && !layout.isManaged) return {[key]: day};
	return note.frontmatter && (layout.isManaged || note.fields.created) ? {updated: day} : {};
}

/** Names all that a note holds, for a choice that deletes it. */
export function everythingIn(note: Note): Removal[] {
	return [removal(note, note.text), ...attachedTo(note)];
}

/** Names the lines that may go with an entry. */
export function attachedTo(note: Note): Removal[] {
	return (note.entry?.attached ?? []).map(text => removal(note, text));
}
