// Collects the licence of every package whose code is in the bundle.
import fs from 'node:fs';
import path from 'node:path';

/** The innermost package in a path: its folder, and its name. */
const packagePattern = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;
const licenceFilePattern = /^(licen[cs]e|copying|copyright|notice)/i;

/** The text of the notices, from esbuild's metafiles. Their paths are relative to `root`. */
export function thirdPartyNotices(root, metafiles) {
	const files = metafiles
		.flatMap(({outputs}) => Object.values(outputs))
		.flatMap(({inputs}) => Object.keys(inputs))
		.filter(file => packagePattern.test(file));
	const folders = new Set(files.map(file => path.join(root, packagePattern.exec(file)[0])));
	const inlined = new Set(files.flatMap(file => inlinedPackages(path.join(root, file))));
	const notices = new Set([
		...[...folders].map(noticeOf),
		...[...inlined].map(name => `${name}\n\n${keptLicence(name)}`),
	]);
	const sections = ['dream includes the following packages, each under its own licence.', ...[...notices].sort()];
	return `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder) {
	const {name, version} = JSON.parse(readText(path.join(folder, 'package.json')));
	const texts = fs
		.readdirSync(folder)
		.filter(file => licenceFilePattern.test(file))
		.sort()
		.map(file => readText(path.join(folder, file)));
	return `${name} ${version}\n\n${texts.join('\n\n') || keptLicence(name)}`;
}

/** The MCP server is published as a bundle too. A comment marks each file that it took from another package. */
function inlinedPackages(file) {
	const marks = readText(file).match(/^\/\/#region .*node_modules\/.*/gm) ?? [];
	return marks.map(mark => packagePattern.exec(mark)[1]);
}

/** For a package that reaches the bundle without its licence file. */
function keptLicence(name) {
	const file = path.join(import.meta.dirname, 'licences', `${name}.txt`);
	if (!fs.existsSync(file)) throw new Error(`${name} is bundled without its licence. Copy the text to ${file}.`);
	return readText(file);
}

function readText(file) {
	return fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim();
}
