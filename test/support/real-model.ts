import path from 'node:path';
import {openMeaning} from '../../source/meaning/open.ts';

/** The real model is downloaded once, and kept between test files and runs. */
const cache = path.resolve('node_modules/.cache/dream-model');

/** Gives the real model to this test and its child processes, or skips it and says why. */
export async function realModel({skip, onTestFinished}) {
	process.env.HF_HUB_CACHE = cache;
	onTestFinished(() => {
		delete process.env.HF_HUB_CACHE;
	});
	const meaning = await openMeaning(process.env.HOME, {mayDownload: true});
	if ('problem' in meaning) {
		// `npm ci` installs the runtime, so only a hub that is out of reach is a reason to skip.
		if (meaning.installCommand) throw new Error(`${meaning.problem}. Run npm ci.`);
		console.warn(`Skipped, because ${meaning.problem}.`);
		skip(meaning.problem);
	}
	return meaning;
}
