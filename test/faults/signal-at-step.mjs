// Preloaded into the real command. It sends itself a signal at one writing step, or counts those steps.
import fs from 'node:fs';
import {watchSteps} from './steps.mjs';

const {folder, step, signal} = JSON.parse(process.env.DREAM_TEST_FAULT);
let count = 0;
watchSteps(folder, ({isRead}) => {
	if (!isRead && ++count === step) process.kill(process.pid, signal);
});
if (!signal) process.on('exit', () => fs.writeSync(2, `\n${count}`));
