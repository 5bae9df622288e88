import {unescape as decodePercents} from 'node:querystring';
import type {Span} from './inline.ts';
import {type Link, normalizeTarget} from './link.ts';
import type {Range} from './splice.ts';

const attachment =
	/\.(png|jpe?g|gif|svg|webp|bmp|pdf|mp[34]|wav|m4a|mov|webm|canvas|base|excalidraw|csv|txt|json|zip)$/i;

const webAddress = /^(?:[a-z][a-z\d+.-]*:\/|\/\/|www\.)/i;

/** A shell's test, a POSIX character class, a template's placeholder or a nested list of values. */
const looksLikeCode = /^\s.*\s$|^:.*:$|[{}<>$]|^\s*(?:["']|-?\d[\d.]*\s*,)/;

/** The link that some markup makes, unless it leads to the web or embeds an attachment by name. */
export function linkOf(text: string, span: Span): Link | undefined {
	const {kind, destination} = span;
	if (!destination) return undefined;
	if (kind === 'wiki') return wikiLink(text, span, destination);
	return kind === 'markdown' || kind === 'definition' || kind === 'html'
		? urlLink(text, span, kind, destination)
		: undefined;
}

/** What a reader sees of a link: its label, or else all that stands between a wiki link's brackets. */
export function visibleTextOf(text: string, {label, destination, kind}: Span): string {
	const shown = label ? text.slice(label.from, label.to) : '';
	return shown || (destination && kind !== 'html' ? text.slice(destination.from, destination.to).trim() : '');
}

function wikiLink(text: string, span: Span, destination: Range): Link | undefined {
	const written = text.slice(destination.from, destination.to);
	const [name = '', ...parts] = written.split('#');
	if (attachment.test(name.trim()) || webAddress.test(name.trim())) return undefined;
	return {
		from: span.from,
		to: span.to,
		form: 'wiki',
		...normalizeTarget(name.trim()),
		targetRange: {from: destination.from, to: destination.from + name.length},
		part: parts.length > 0 ? parts.join('#') : undefined,
		words: visibleTextOf(text, span),
		isTentative: looksLikeCode.test(written),
	};
}

function urlLink(text: string, span: Span, form: Link['form'], destination: Range): Link | undefined {
	const bracket = text[destination.from] === '<' ? 1 : 0;
	const from = destination.from + bracket;
	const written = text.slice(from, destination.to - bracket);
	// Whatever comes before `.md` is the file's name, even with `#` or `?` in it.
	const [path = ''] = /^[^#].*?\.md(?=[#?]|$)|^[^#?]*/.exec(written) ?? [];
	const isNote = path.endsWith('.md');
	if (webAddress.test(path.trim()) || (!isNote && /^[a-z]+:/i.test(path))) return undefined;
	const hash = written.indexOf('#', path.length);
	return {
		from: span.from,
		to: span.to,
		form,
		...normalizeTarget(decodeUrl(path.trim())),
		targetRange: {from, to: from + path.length},
		part: hash === -1 ? undefined : decodeUrl(written.slice(hash + 1)),
		words: visibleTextOf(text, span),
		title: span.title && text.slice(span.title.from, span.title.to),
		isTentative: !isNote,
	};
}

/** A backslash before anything else is a Windows path's. */
function decodeUrl(written: string): string {
	return decodePercents(written.replace(/\\([()<>[\]_*#])/g, '$1').replaceAll('&amp;', '&'));
}
