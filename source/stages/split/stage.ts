import type {Draft} from '../../kb/draft.ts';
import {create, type Edit} from '../../kb/edits.ts';
import {quote} from '../../kb/finding.ts';
import {lowestTrust, type Trust} from '../../kb/layouts.ts';
import {FileNamer} from '../../kb/new-notes.ts';
import {mayRemove} from '../../kb/protection.ts';
import {blockText} from '../../note/blocks.ts';
import {removeClaims} from '../../note/claims.ts';
import {findEntry} from '../../note/frontmatter.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {applySplices, contains} from '../../note/splice.ts';
import {yamlString} from '../../note/yaml.ts';
import {accept, type Offer, removal} from '../../pass/proposal.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {unique} from '../../support/collections.ts';
import {cachedIfEmpty} from '../../support/result-cache.ts';
import {nameWordsOf, openingOf} from '../shared/describe.ts';
import {definitionsFor} from '../shared/passages.ts';
import {type Division, divide, type Part} from './find-parts.ts';
import {inheritFrontmatter} from './inherit-frontmatter.ts';

export const split: Stage = {
	name: 'split',
	purpose: 'give each unrelated fact a note of its own',
	meta: {section: 'split', rule: 'split', severity: 'info'},
	steps: [proposeSplits, withJudge(() => import('./judged.ts'))],
};

async function proposeSplits(draft: Draft, {compare, today}: PassContext): Promise<StageResult> {
	const trust = draft.kb.layout.trust.split;
	if (!trust) return {offers: []};
	// A merged note carries `source: dream`, and splitting it could undo the merge.
	const candidates = draft.noteFiles.filter(
		note => note.frontmatter && divisionOf(note) && note.fields.source !== 'dream' && mayRemove(note, draft, today),
	);
	if (candidates.length === 0) return {offers: []};

	const {disputed} = await compare(draft);
	const namer = new FileNamer(draft);
	return {
		offers: candidates.flatMap(note => {
			const division = divisionOf(note);
			return division && !disputed.has(note) ? offerOf(draft, note, division, namer, trust) : [];
		}),
	};
}

const divisionOf = cachedIfEmpty('divisions', divide);

function offerOf(
	draft: Draft,
	note: Note,
	{parts, pointers, isPlain, hasOwnWords}: Division,
	namer: FileNamer,
	trust: Trust,
): Offer {
	const subject = hasOwnWords ? `${maskSecrets((isPlain && note.fields.description) || note.title)}: ` : '';
	const pieces = parts.map(part => {
		const body = note.with({text: bodyOf(note, part)});
		const description = subject + openingOf(body);
		const words = part.heading ? maskSecrets(blockText(note.text, part.heading)) : nameWordsOf(note, openingOf(body));
		return {part, body: body.text, description, stem: namer.stemFor(note.fields.type, words)};
	});
	const pathOf = (stem: string): string => `${folderOf(note.path)}${stem}.md`;
	const formerNames = unique([
		...note.fields.aliases,
		note.title,
		note.titleHeading && blockText(note.text, note.titleHeading),
		note.fields.description,
	]).filter(name => name !== undefined);

	const edits = pieces.map(({body, description, stem}, index): Edit => {
		const siblings = pieces.filter(other => other.stem !== stem).map(other => `[[${other.stem}]]`);
		const inherited = index === 0 ? pointers.map(({claim}) => `\n${claim.text}\n`).join('') : '';
		const head = inheritFrontmatter(
			draft,
			note,
			{name: yamlString(stem), description: yamlString(description)},
			index === 0 ? formerNames : [],
		);
		return create(pathOf(stem), `${head}\n${body}\nRelated: ${siblings.join(', ')}\n${inherited}`);
	});
	const sections = new Map(
		pieces.flatMap(({part, stem}) =>
			note.blocks.flatMap(block =>
				block.kind === 'heading' && contains(part, block) ? [[blockText(note.text, block), pathOf(stem)] as const] : [],
			),
		),
	);
	const name = findEntry(note.frontmatter, 'name');
	return {
		trust: lowestTrust(trust, isPlain && note.fields.unreadable.length === 0 ? 'safe' : 'optional'),
		notes: [note],
		summary: `into ${pieces.map(({stem}) => stem).join(', ')}`,
		reason: `Its ${parts.length} ${parts[0]?.heading ? 'sections' : 'bullets'} share no subject.`,
		evidence: parts.flatMap(({statements: [first]}) => (first ? quote(note, first.claim) : [])),
		choices: [
			accept(
				'Split',
				[...edits, {kind: 'delete', path: note.path, successor: pathOf(pieces[0]?.stem ?? ''), sections}],
				{
					removes: name ? [removal(note, note.text.slice(name.from, name.to))] : [],
					sources: formerNames,
				},
			),
		],
	};
}

function bodyOf(note: Note, {from, to, heading, statements}: Part): string {
	const kept = new Set(statements.map(({claim}) => claim));
	const others = note.claims.filter(claim => claim.from >= from && claim.to <= to && !kept.has(claim));
	const splices = removeClaims(note.text, note.claims, others).map(splice => ({
		...splice,
		from: splice.from - from,
		to: splice.to - from,
	}));
	const source = applySplices(note.text.slice(from, to), splices).trim();
	const definitions = definitionsFor(note, source).map(
		range => `\n${note.text.slice(range.from, range.to).trimEnd()}\n`,
	);
	return `${heading || source.includes('\n') ? source : source.replace(/^[-*+]\s+/, '')}\n${definitions.join('')}`;
}
