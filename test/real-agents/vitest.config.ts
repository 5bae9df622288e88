import {defineConfig} from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({test: {...base.test, include: ['test/real-agents/*.real.ts'], fileParallelism: false}});
