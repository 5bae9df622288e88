// Edits JSON with comments by splicing, so that no other byte moves and a removal undoes an addition exactly.
// jsonc-parser's own `modify` reformats the neighbouring lines.
import {
	findNodeAtLocation,
	getNodeValue,
	type JSONPath,
	type Node,
	type ParseError,
	parseTree,
	printParseErrorCode,
} from 'jsonc-parser';
import {UnknownShapeError} from './client.ts';

export class JsonText {
	#text: string;
	#root: Node;

	constructor(text: string) {
		this.#text = text;
		this.#root = parse(text);
	}

	get text(): string {
		return this.#text;
	}

	get(path: JSONPath): unknown {
		const node = findNodeAtLocation(this.#root, path);
		// The parser's objects have no prototype, and would equal nothing.
		return node && structuredClone(getNodeValue(node));
	}

	/** A value as it is written, with any comments inside it. */
	sourceOf(path: JSONPath): string {
		const node = findNodeAtLocation(this.#root, path);
		return node ? this.#text.slice(node.offset, endOf(node)) : '';
	}

	/** Sets a key of an object that exists. */
	set(parent: JSONPath, key: string, value: unknown): void {
		const old = findNodeAtLocation(this.#root, [...parent, key]);
		if (old) this.#splice(old.offset, endOf(old), this.#format(value, this.#indentAt(old.offset)));
		else this.#add(parent, `${JSON.stringify(key)}: `, value);
	}

	/** Adds to the end of an array that exists. */
	push(path: JSONPath, value: unknown): void {
		this.#add(path, '', value);
	}

	remove(path: JSONPath): void {
		const found = this.#nodeAt(path);
		const node = found.parent?.type === 'property' ? found.parent : found;
		const container = this.#nodeAt(path.slice(0, -1));
		const siblings = container.children ?? [];
		let [head, tail] = [this.#text.slice(0, node.offset), this.#text.slice(endOf(node))];

		// Its comma is the one after it, or for the last entry the one before.
		const previous = siblings.at(-2);
		if (node !== siblings.at(-1)) tail = withoutComma(tail);
		else if (previous) head = head.slice(0, endOf(previous)) + withoutComma(head.slice(endOf(previous)));

		const start = head.trimEnd();
		const isEmptied = start.length === container.offset + 1 && /^\s*[\]}]/.test(tail);
		// Without its line break, what follows on the same line could end up inside a `//` comment.
		const needsLineBreak = head.slice(start.length).includes('\n') && !/^[ \t\r]*\n/.test(tail);
		this.#replace(
			(needsLineBreak && !isEmptied ? head : start) + (isEmptied || needsLineBreak ? tail.trimStart() : tail),
		);
	}

	#add(path: JSONPath, label: string, value: unknown): void {
		const container = this.#nodeAt(path);
		const last = container.children?.at(-1);
		const close = endOf(container) - 1;
		const end = this.#text.slice(0, close).trimEnd().length;
		const closesOnOwnLine = this.#text.slice(end, close).includes('\n');
		const outer = this.#indentAt(container.offset);
		const inner = outer + this.#unit;
		const entry =
			last && !closesOnOwnLine
				? ` ${label}${JSON.stringify(value)}`
				: `\n${inner}${label}${this.#format(value, inner)}${closesOnOwnLine ? '' : `\n${outer}`}`;
		const from = last ? endOf(last) : end;
		this.#splice(from, end, `${last ? ',' : ''}${this.#text.slice(from, end)}${entry}`);
	}

	get #unit(): string {
		return /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? '  ';
	}

	#format(value: unknown, indent: string): string {
		return JSON.stringify(value, undefined, this.#unit).replaceAll('\n', `\n${indent}`);
	}

	#indentAt(offset: number): string {
		return /^[ \t]*/.exec(this.#text.slice(this.#text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
	}

	#nodeAt(path: JSONPath): Node {
		const node = findNodeAtLocation(this.#root, path);
		if (!node) throw new UnknownShapeError(`it has no ${path.join('.')}`);
		return node;
	}

	#splice(from: number, to: number, text: string): void {
		this.#replace(this.#text.slice(0, from) + text + this.#text.slice(to));
	}

	#replace(text: string): void {
		this.#root = parse(text);
		this.#text = text;
	}
}

function parse(text: string): Node {
	const errors: ParseError[] = [];
	const root = parseTree(text, errors);
	const [error] = errors;
	if (error) {
		const line = text.slice(0, error.offset).split('\n').length;
		throw new UnknownShapeError(`it is not JSON (${printParseErrorCode(error.error)} on line ${line})`);
	}
	if (root?.type !== 'object') throw new UnknownShapeError('it is not a JSON object');
	// Of two equal keys this parser would edit the first, and the client would read the last.
	const keys = (root.children ?? []).map(property => property.children?.[0]?.value);
	if (new Set(keys).size < keys.length) throw new UnknownShapeError('it has the same key twice');
	return root;
}

/** Drops the first comma that is not in a comment. */
function withoutComma(text: string): string {
	return text.replace(/^((?:\s|\/\/.*\n|\/\*[\s\S]*?\*\/)*),/, '$1');
}

function endOf({offset, length}: Node): number {
	return offset + length;
}
