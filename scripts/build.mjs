// Bundles the command into dist/. Splitting keeps Ink, MCP and the HTTP client out of the runs that do not use them.
import fs from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Ink imports its developer tools only when asked to, and they are not installed. */
const withoutDevtools = {
	name: 'without-devtools',
	setup(bundler) {
		bundler.onResolve({filter: /^react-devtools-core$/}, ({path}) => ({path, namespace: 'empty'}));
		bundler.onLoad({filter: /./, namespace: 'empty'}, () => ({contents: 'export default {};'}));
	},
};

fs.rmSync(`${root}dist`, {recursive: true, force: true});
await build({
	absWorkingDir: root,
	entryPoints: {dream: 'commands/main.ts'},
	outdir: 'dist',
	bundle: true,
	splitting: true,
	format: 'esm',
	platform: 'node',
	target: 'node20.20',
	mainFields: ['module', 'main'],
	external: ['onnxruntime-node'],
	define: {'process.env.NODE_ENV': '"production"'},
	// Bundled CommonJS packages still `require` Node's own modules.
	banner: {
		js: "import {createRequire as createNodeRequire} from 'node:module'; const require = createNodeRequire(import.meta.url);",
	},
	plugins: [withoutDevtools],
	logLevel: 'warning',
});
fs.chmodSync(`${root}dist/dream.js`, 0o755);
