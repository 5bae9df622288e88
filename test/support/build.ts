import {execFileSync} from 'node:child_process';

/** End-to-end tests run the built command, so it must be built from the source under test. */
export default function build() {
	execFileSync(process.execPath, ['scripts/build.mjs'], {stdio: 'inherit'});
}
