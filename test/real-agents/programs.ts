import os from 'node:os';
import path from 'node:path';

/** What `claude` and `codex` need in order to use a mock: made-up keys, and their place on the PATH. */
export function environmentFor(mock, home = process.env.HOME) {
	const isCutOff = Object.keys(os.networkInterfaces()).join() === 'lo';
	if (!isCutOff || !process.env.DREAM_TEST_AGENTS) throw new Error('Run this suite with npm run test:agents.');
	return {
		HOME: home,
		PATH: [process.env.DREAM_TEST_AGENTS, process.env.PATH].join(path.delimiter),
		ANTHROPIC_API_KEY: 'made-up-anthropic-key',
		ANTHROPIC_BASE_URL: mock.origin,
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
		CODEX_API_KEY: 'made-up-codex-key',
		OPENAI_BASE_URL: `${mock.origin}/v1`,
	};
}
