import {compile} from 'html-to-text';

const surround = (selector: string, prefix: string, suffix: string) => ({
	selector,
	format: 'inlineSurround',
	options: {prefix, suffix},
});

/** Writes as much markdown as it takes to split a page into claims the way a note is split. */
const htmlToText = compile({
	wordwrap: false,
	limits: {maxDepth: 200},
	formatters: {
		line(element, walk, builder, {prefix = ''}) {
			builder.openBlock({leadingLineBreaks: 2});
			builder.addLiteral(prefix);
			walk(element.children, builder);
			builder.closeBlock({trailingLineBreaks: 2});
		},
	},
	selectors: [
		// Struck-out text is what the page no longer says.
		...['head', 'script', 'style', 'template', 'svg', 'nav', 'img', 'del', 's', 'strike', '[hidden]'].map(selector => ({
			selector,
			format: 'skip',
		})),
		...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map(selector => ({selector, format: 'line', options: {prefix: '## '}})),
		...['div', 'tr', 'dt', 'dd'].map(selector => ({selector, format: 'line'})),
		{selector: 'a', format: 'inline'},
		surround('td', '', ' '),
		surround('th', '', ' '),
		surround('code', '`', '`'),
		{selector: 'pre > code', format: 'inline'},
	],
});

/** Whether a reply can be read as text. A server that names no type gets the benefit of the doubt. */
export function isText(contentType: string): boolean {
	return /^$|^text\/|^application\/(xhtml\+xml|json)/i.test(contentType);
}

export function pageText(bytes: Buffer, contentType: string): string {
	const opening = bytes.toString('latin1', 0, 1024);
	const charset = /charset=["']?([\w-]+)/i.exec(`${contentType} ${/<meta[^>]*charset[^>]*/i.exec(opening) ?? ''}`)?.[1];
	const text = decode(bytes, charset);
	return /html/i.test(contentType) || /^\s*<(!doctype )?html/i.test(text) ? htmlToText(text) : text;
}

function decode(bytes: Buffer, charset: string | undefined): string {
	try {
		return new TextDecoder(charset).decode(bytes);
	} catch {
		return new TextDecoder().decode(bytes);
	}
}
