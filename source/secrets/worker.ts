// Runs in a thread of its own, and is bundled as `secrets-worker.js`.
import {parentPort, workerData} from 'node:worker_threads';
import {findSecrets} from './secrets.ts';

parentPort?.postMessage((workerData as readonly string[]).map(findSecrets));
