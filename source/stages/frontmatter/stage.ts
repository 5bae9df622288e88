import type {Draft} from '../../kb/draft.ts';
import {type Edit, tidy} from '../../kb/edits.ts';
import {type Finding, fileFinding, quote, quotedFinding} from '../../kb/finding.ts';
import {whyNeedsPerson} from '../../kb/needs-person.ts';
import {FileNamer} from '../../kb/new-notes.ts';
import {mayRewrite} from '../../kb/protection.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {accept, changeFields, type Offer} from '../../pass/proposal.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import {flatten, missingFields, properStem} from './complete-fields.ts';
import {faultyEntries, repairEntry} from './repair-yaml.ts';

export const frontmatter: Stage = {
	name: 'frontmatter',
	purpose: 'repair broken YAML, and complete fields and file names',
	meta: {section: 'other', rule: 'frontmatter', severity: 'warning'},
	steps: [proposeRepairs],
};

function proposeRepairs(draft: Draft, {today}: PassContext): StageResult {
	const namer = new FileNamer(draft);
	const isOpen = (note: Note): boolean => note.frontmatter !== undefined && mayRewrite(note, draft, today);
	return {
		offers: draft.noteFiles.flatMap(note => (isOpen(note) ? offersFor(draft, note, namer) : [])),
		findings: draft.noteFiles.flatMap(note => findingsFor(draft, note, isOpen(note))),
	};
}

/** A new name that needs a person waits until the repairs are made, so that it does not hold them up. */
function offersFor(draft: Draft, note: Note, namer: FileNamer): Offer[] {
	if (!draft.kb.layout.isManaged) return repairOffers(draft, note);
	const stem = properStem(note, namer);
	const isRenamed = stem !== note.stem || (note.fields.name ?? stem).normalize('NFC') !== stem.normalize('NFC');
	if (!isRenamed || !whyNeedsPerson(draft, [moveTo(note, stem)])) return repairOffers(draft, note, stem);
	const repairs = repairOffers(draft, note);
	if (repairs.length > 0) return repairs;
	return repairOffers(draft, note, stem).map(offer => ({...offer, topic: 'rename', trust: 'likely'}));
}

function moveTo({path}: Note, stem: string): Edit {
	return {kind: 'move', path, to: `${folderOf(path)}${stem}.md`};
}

/** Without `newStem`, the note keeps its file name and its `name`. */
function repairOffers(draft: Draft, note: Note, newStem?: string): Offer[] {
	const {isManaged} = draft.kb.layout;
	const faulty = faultyEntries(note).filter(entry => repairEntry(note, entry));
	const repaired = note.edited(faulty.flatMap(entry => repairEntry(note, entry) ?? []));
	const flat = isManaged ? repaired.edited(flatten(repaired)) : repaired;
	const stem = newStem ?? note.stem;
	const fields = isManaged ? missingFields(draft, flat, newStem) : {};
	if (flat === note && stem === note.stem && Object.keys(fields).length === 0) return [];

	const {splices, removes} = changeFields(flat, fields);
	const result = flat.edited(splices);
	const edits: Edit[] = [tidy(note, [{from: 0, to: note.bodyFrom, text: result.text.slice(0, result.bodyFrom)}])];
	if (stem !== note.stem) edits.push(moveTo(note, stem));
	const steps = [
		faulty.length > 0 && `repair ${faulty.map(({key}) => key).join(', ')}`,
		flat !== repaired && 'flatten metadata',
		splices.length > 0 && `set ${Object.keys(fields).join(', ')}`,
		stem !== note.stem && `rename to ${stem}.md`,
	];
	const reasons = [
		faulty.some(({fault}) => fault !== 'truncated') &&
			'YAML parsers reject this frontmatter, so an agent sees none of its fields.',
		faulty.some(({fault}) => fault === 'truncated') &&
			'YAML parsers stop at " #", so an agent sees only the start of the value.',
		(result !== repaired || stem !== note.stem) &&
			'In this layout a note has flat, complete fields, and is named for its type.',
	];
	return [
		{
			trust: note.fields.unreadable.length > 0 ? 'likely' : 'safe',
			notes: [note],
			summary: steps.filter(Boolean).join('; '),
			reason: reasons.filter(Boolean).join(' '),
			evidence: faulty.map(entry => quote(note, entry)),
			choices: [accept('Repair', edits, {removes, sources: [note.title]})],
		},
	];
}

function findingsFor(draft: Draft, note: Note, isOpen: boolean): Finding[] {
	// Loading and the check of fields have named the cause of whatever else is wrong with these.
	if (note.frontmatter?.problemAt !== undefined || (note.unwritable && note.hasConflictMarkers)) return [];
	if (!note.frontmatter)
		return draft.kb.layout.isManaged
			? [fileFinding('no-frontmatter', 'warning', note.origin, 'It has no frontmatter, so it is left alone.')]
			: [];
	const left = faultyEntries(note).filter(entry => !isOpen || !repairEntry(note, entry));
	return left.map(entry =>
		quotedFinding(
			'frontmatter',
			'warning',
			[quote(note, entry)],
			`YAML parsers reject or cut short "${entry.key}". Correct it by hand.`,
		),
	);
}
