// Bundles the command into dist/. Splitting keeps Ink, MCP and the HTTP client out of the runs that do not use them.
// The bundle carries every package but the ONNX runtime, which is why package.json lists them as devDependencies.
import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';
import {thirdPartyNotices} from './notices.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Ink imports its developer tools only when asked to, and they are not installed. */
const withoutDevtools = {
	name: 'without-devtools',
	setup(bundler) {
		bundler.onResolve({filter: /^react-devtools-core$/}, ({path}) => ({path, namespace: 'empty'}));
		bundler.onLoad({filter: /./, namespace: 'empty'}, () => ({contents: 'export default {};'}));
	},
};

/** gray-matter reads only plain YAML. The parser's other schema loads a whole JavaScript parser at every start. */
const withoutCodeInYaml = {
	name: 'without-code-in-yaml',
	setup(bundler) {
		bundler.onResolve({filter: /\/schema\/default_full$/}, ({path, resolveDir, kind}) =>
			bundler.resolve(path.replace(/full$/, 'safe'), {resolveDir, kind}),
		);
	},
};

/** The launcher loads the rest as it was built. */
const withoutMain = {
	name: 'without-main',
	setup(bundler) {
		bundler.onResolve({filter: /^\.\/main\.ts$/}, () => ({path: './main.js', external: true}));
	},
};

/** Importing this module runs every getter of `process`, and so loads much of Node that no run uses. */
const withGlobalProcess = {
	name: 'with-global-process',
	setup(bundler) {
		bundler.onResolve({filter: /^node:process$/}, ({path}) => ({path, namespace: 'global'}));
		bundler.onLoad({filter: /./, namespace: 'global'}, () => ({contents: 'module.exports = process;'}));
	},
};

/** Names the build, so that it reads no results that another one has cached. */
function hashSource() {
	const hash = createHash('sha256');
	const sources = fs.readdirSync(`${root}source`, {recursive: true}).filter(name => name.endsWith('.ts'));
	for (const name of ['package-lock.json', ...sources.sort().map(each => `source/${each}`)])
		hash.update(fs.readFileSync(root + name));
	return hash.digest('hex');
}

const common = {
	absWorkingDir: root,
	outdir: 'dist',
	bundle: true,
	format: 'esm',
	platform: 'node',
	target: 'node20.20',
	// Unless told this, esbuild turns each pattern with `\p` into a call that builds it anew every time.
	supported: {'regexp-unicode-property-escapes': true},
	logLevel: 'warning',
	metafile: true,
};

fs.rmSync(`${root}dist`, {recursive: true, force: true});
const main = await build({
	...common,
	entryPoints: {main: 'commands/cli/main.ts', 'secrets-worker': 'source/secrets/worker.ts'},
	splitting: true,
	mainFields: ['module', 'main'],
	external: ['onnxruntime-node'],
	define: {'process.env.NODE_ENV': '"production"', 'process.env.DREAM_BUILD': JSON.stringify(hashSource())},
	// Bundled CommonJS packages still `require` Node's own modules.
	banner: {
		js: "import {createRequire as createNodeRequire} from 'node:module'; const require = createNodeRequire(import.meta.url);",
	},
	plugins: [withoutDevtools, withoutCodeInYaml, withGlobalProcess],
});
const launcher = await build({
	...common,
	entryPoints: {dream: 'commands/cli/launch.ts'},
	plugins: [withoutMain, withGlobalProcess],
});
fs.chmodSync(`${root}dist/dream.js`, 0o755);
fs.writeFileSync(`${root}dist/THIRD-PARTY-NOTICES.txt`, thirdPartyNotices(root, [main.metafile, launcher.metafile]));
