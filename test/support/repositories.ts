import fs from 'node:fs';
import path from 'node:path';
import {execaSync} from 'execa';
import {daysAgo, scratchFolder, writeFolder} from './folders.ts';

export function git(cwd, args, env = {}) {
	return execaSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {cwd, env}).stdout;
}

/** One commit for each argument, ten days apart from 100 days ago. A file that is null is deleted. */
export function repositoryOf(...commits) {
	const top = scratchFolder();
	git(top, ['init', '--quiet']);
	const ids = commits.map(({subject = 'Work', ...files}, index) => {
		for (const [name, text] of Object.entries(files)) {
			if (text === null) fs.rmSync(path.join(top, name));
			else writeFolder({[name]: text}, top);
		}
		const date = `${daysAgo(100 - 10 * index)}T12:00:00Z`;
		git(top, ['add', '--all', '--force']);
		git(top, ['commit', '--quiet', '--allow-empty', '-m', subject], {GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date});
		return git(top, ['rev-parse', 'HEAD']).slice(0, 7);
	});
	return {top, kb: path.join(top, '.claude/memory'), ids};
}

/** A note of the memory inside such a repository. Its body starts on line 8. */
export function memoryOf(body, name = 'work') {
	const fields = `name: ${name}\ndescription: How the ledger works\nmetadata:\n  type: project`;
	return {[`.claude/memory/${name}.md`]: `---\n${fields}\n---\n\n${body}\n`};
}

export function setAge(file, days) {
	const time = new Date(Date.now() - days * 86_400_000);
	fs.utimesSync(file, time, time);
}
