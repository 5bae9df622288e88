import {defineConfig} from 'vitest/config';

export default defineConfig({
	test: {
		include: ['test/**/*.test.{ts,tsx}'],
		globalSetup: 'test/support/build.ts',
		setupFiles: 'test/support/scratch-environment.ts',
		testTimeout: 120_000,
		hookTimeout: 120_000,
	},
});
