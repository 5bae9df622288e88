import fs from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {slugOf} from '../../source/clients/claude/folders.ts';
import {writeFolder} from './folders.ts';
import {dream} from './run-dream.ts';

/** A user of their own, with a home folder that holds these files and a repository at `project`. */
export function newUser(files = {}) {
	const home = writeFolder({'project/.git/HEAD': '', 'project/src/main.ts': '', ...files});
	const project = path.join(home, 'project');
	return {
		home,
		project,
		memory: path.join(home, '.claude/projects', slugOf(project), 'memory'),
		read: name => fs.readFileSync(path.join(home, name), 'utf8'),
		run: (args, {env, ...options} = {}) => dream(args, {cwd: project, env: {HOME: home, ...env}, ...options}),
	};
}

/** Waits for what a background process does. */
export async function eventually(isMet) {
	for (const deadline = Date.now() + 60_000; !isMet(); await sleep(50))
		if (Date.now() > deadline) throw new Error(`Waited in vain for ${isMet}`);
}
