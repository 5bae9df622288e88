// Draws the screen of a headless terminal as SVG, cell by cell.
const cell = {width: 8.4, height: 18};
const margin = 14;
const [background, foreground] = ['#16181d', '#d7dae0'];
const palette = ['#16181d', '#f0767f', '#98c379', '#e5c07b', '#61afef', '#c678dd', '#56b6c2', '#d7dae0'];
const fonts = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

export function pictureOf(terminal) {
	const [width, height] = [terminal.cols * cell.width + 2 * margin, terminal.rows * cell.height + 2 * margin].map(
		round,
	);
	const {active} = terminal.buffer;
	const rows = Array.from({length: terminal.rows}, (_, row) =>
		runsOf(active.getLine(active.viewportY + row))
			.map(run => draw(run, row))
			.join(''),
	);
	return [
		`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${fonts}" font-size="14">`,
		`<rect width="100%" height="100%" rx="8" fill="${background}"/>`,
		...rows.filter(Boolean),
		'</svg>\n',
	].join('\n');
}

/** Neighbouring cells of one style. Each word and symbol is placed by itself, so that columns line up in any font. */
function runsOf(line) {
	const runs = [];
	for (let column = 0; column < line.length; column++) {
		const at = line.getCell(column);
		if (at.getWidth() === 0) continue;
		const text = at.getChars() || ' ';
		const colour = at.isFgDefault() ? foreground : palette[at.getFgColor() % 8];
		const style = {colour, isBold: at.isBold() > 0, isDim: at.isDim() > 0, isInverse: at.isInverse() > 0};
		const kind = JSON.stringify([style, /[!-~]/.test(text) ? 'word' : /[ ─]/.test(text) ? text : column]);
		const last = runs.at(-1);
		if (last?.kind === kind) Object.assign(last, {text: last.text + text, cells: last.cells + at.getWidth()});
		else runs.push({...style, kind, text, column, cells: at.getWidth()});
	}
	return runs;
}

function draw({text, column, cells, colour, isBold, isDim, isInverse}, row) {
	const [x, y, width] = [margin + column * cell.width, margin + row * cell.height, cells * cell.width].map(round);
	const faint = isDim ? ' opacity=".6"' : '';
	const box = (left, top, across, down) =>
		`<rect x="${round(left)}" y="${top}" width="${across}" height="${down}" fill="${colour}"${faint}/>`;
	if (text.startsWith('─')) return box(x, y + cell.height / 2, width, 1);
	if (text === '│' || text === '┃') return box(x + 3, y, text === '│' ? 1 : 3, cell.height);

	const backing = isInverse ? box(x, y, round(width + 0.4), cell.height) : '';
	if (text.trim() === '') return backing;
	const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
	const weight = isBold ? ' font-weight="bold"' : '';
	return `${backing}<text x="${x}" y="${y + 14}" textLength="${width}" fill="${isInverse ? background : colour}"${weight}${faint}>${escaped}</text>`;
}

function round(number) {
	return Math.round(number * 10) / 10;
}
