import {type ReactNode, useCallback, useState} from 'react';
import type {Action} from '../../source/correction/correction.ts';
import {withAction, withTypedText} from '../../source/correction/suggestion.ts';
import type {Draft} from '../../source/kb/draft.ts';
import {underHeadings} from '../../source/kb/entries/headings.ts';
import {displayName} from '../../source/kb/kb.ts';
import {maskSecrets} from '../../source/secrets/secrets.ts';
import {type Item, reviewItem} from '../../source/stages/correct/review.ts';
import type {Day} from '../../source/support/days.ts';
import {oneLine} from '../../source/support/text.ts';
import type {Binding} from '../keys/binding.ts';
import {type Span, span} from '../text/line.ts';
import {Browser} from '../widgets/Browser.tsx';
import {Frame} from '../widgets/Frame.tsx';
import {Pager} from '../widgets/Pager.tsx';
import type {Row} from '../widgets/Rows.tsx';
import {TextEntry} from '../widgets/TextEntry.tsx';
import {useList} from '../widgets/use-list.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {correctionLines} from './correction-lines.ts';

type Props = {
	readonly loaded: Draft;
	readonly today: Day;
	readonly title: string;
	readonly items: readonly Item[];
	readonly onChange: (items: readonly Item[]) => void;
	readonly onNext: () => void;
	readonly onCancel: () => void;
};

/** The corrections to tick. One of a single passage can also be typed, or turned into a retirement or a removal. */
export function CorrectionList({loaded, today, title, items, onChange, onNext, onCancel}: Props): ReactNode {
	const list = useList(items, searchTextOf);
	const {current} = list;
	const scroll = useScroll(list.cursor);
	const [screen, setScreen] = useState<'edit' | 'view'>();
	const preview = useCallback(
		(width: number) => (current ? correctionLines(loaded, reviewItem(loaded, current, today), width) : []),
		[current, loaded, today],
	);
	const close = (): void => setScreen(undefined);
	const tick = (item: Item, isTicked: boolean): Item => ({
		...item,
		isTicked: isTicked && reviewItem(loaded, item, today).offer !== undefined,
	});
	const replaceCurrent = (item: Item): void => onChange(items.map(each => (each === current ? item : each)));

	const passage = current?.passage;
	const ownText =
		passage && oneLine(current.correction.edits[0]?.text ?? passage.note.text.slice(passage.from, passage.to));
	if (screen === 'view') return <Pager title={title} content={preview} onClose={close} />;
	if (screen === 'edit' && passage) {
		const keep = (text: string): void => {
			replaceCurrent(tick({...withTypedText({...current, passage}, text), isTicked: true}, true));
			close();
		};
		return (
			<TextEntry
				title={`Edit ${placeOf(loaded, current)}`}
				initial={ownText}
				hint={`What is true: ${title}`}
				onSubmit={keep}
				onCancel={close}
			/>
		);
	}

	const act = (key: string, action: Action, help: string): Binding[] =>
		passage
			? [
					{
						keys: [key],
						label: key,
						hint: action,
						help,
						run: () => replaceCurrent(tick({...withAction({...current, passage}, action), isTicked: true}, true)),
					},
				]
			: [];
	// A secret is not put into a field, where it would show.
	const isEditable = ownText !== undefined && maskSecrets(ownText) === ownText;
	const isReady = ({correction}: Item): boolean => correction.edits[0]?.action !== 'retire' || !passage;
	const bindings: Binding[] = [
		{
			keys: [' '],
			label: 'space',
			hint: 'tick',
			help: 'tick or untick',
			run: () => current && replaceCurrent(tick(current, !current.isTicked)),
		},
		...(isEditable
			? [{keys: ['e'], label: 'e', hint: 'edit', help: 'edit the passage in place', run: () => setScreen('edit')}]
			: []),
		...act('r', 'retire', 'strike the passage out, and keep it as history'),
		...act('x', 'remove', 'remove the passage'),
		{keys: ['enter', 'tab'], label: 'enter', hint: 'next', help: 'see all that will change', run: onNext},
		{keys: ['q', 'esc'], label: 'q', hint: 'quit', help: 'cancel, and write nothing', run: onCancel},
		{
			keys: ['a'],
			label: 'a',
			help: 'tick all that have a correction ready',
			run: () => onChange(items.map(item => tick(item, item.isTicked || isReady(item)))),
		},
		...scroll.previewBindings,
		{keys: ['v'], label: 'v', help: 'see the preview on the whole screen', run: () => setScreen('view')},
	];
	const rowOf = (item: Item): Row => ({
		mark: [markOf(item, reviewItem(loaded, item, today).finding?.rule)],
		title: item.passage ? placeOf(loaded, item) : maskSecrets(item.correction.fact),
		detail: item.passage
			? underHeadings(item.passage.entry, oneLine(maskSecrets(item.passage.text)))
			: item.correction.edits.map(({note}) => note).join(', '),
		tag:
			item.passage && (item.isTicked || isReady(item))
				? [span(` ${item.correction.edits[0]?.action}`, item.isTicked ? 'good' : 'muted')]
				: [],
	});
	const tally = [...list.position, span(` · ${items.filter(({isTicked}) => isTicked).length} ticked`, 'muted')];
	return (
		<Frame
			title={[span('Correct', 'strong'), span(`  ${title}`, 'muted')]}
			tally={tally}
			prompt={list.prompt}
			bindings={list.bindingsWith(bindings)}
		>
			{body => <Browser {...body} list={list} rowOf={rowOf} preview={preview} scroll={scroll} />}
		</Frame>
	);
}

function placeOf({kb}: Draft, {passage}: Item): string {
	return passage ? `${displayName(kb, passage.note.origin)}:${passage.note.lineAt(passage.from)}` : '';
}

function markOf({isTicked}: Item, rule: string | undefined): Span {
	if (rule) return rule === 'question' ? span('[?]', 'caution') : span('[!]', 'bad');
	return isTicked ? span('[x]', 'good') : span('[ ]', 'muted');
}

function searchTextOf({correction, passage}: Item): string {
	return [correction.fact, ...correction.edits.map(({note}) => note), passage?.text].join('\n');
}
