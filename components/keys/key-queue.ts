import {type Binding, findBinding, type Press} from './binding.ts';

/** What the screen in view does with keys. While it `isWaiting`, those that it has no use for are kept for the next. */
export type Listener = {readonly bindings: readonly Binding[]; readonly isWaiting: boolean};

/**
 * Hands each key to a screen that has been drawn since the key before it. Without that, Down and Enter in one chunk
 * would both act on the old state, and choose the wrong item.
 */
export class KeyQueue {
	readonly #presses: Press[] = [];
	readonly #redraw: () => void;
	#previous: Press['previous'];
	#listener: Listener | undefined;
	#isStale = false;

	/** `redraw` must lead to a call of `drawn`. */
	constructor(redraw: () => void) {
		this.#redraw = redraw;
	}

	push(keys: readonly string[], at: number): void {
		for (const key of keys) {
			this.#presses.push({key, at, previous: this.#previous});
			this.#previous = {key, at};
		}
		this.#drain();
	}

	listen(listener: Listener): void {
		this.#listener = listener;
		if (this.#presses.length > 0) this.#awaitFrame();
	}

	drawn(): void {
		this.#isStale = false;
		this.#drain();
	}

	#drain(): void {
		if (this.#isStale || !this.#listener) return;
		const {bindings, isWaiting} = this.#listener;
		let hasRun = false;
		for (let press = this.#presses[0]; press; press = this.#presses[0]) {
			const binding = findBinding(bindings, press.key);
			if ((hasRun && !binding?.isBatched) || (isWaiting && !binding)) break;
			this.#presses.shift();
			if (!binding) continue;
			hasRun = true;
			binding.run(press);
			if (!binding.isBatched) break;
		}
		if (hasRun) this.#awaitFrame();
	}

	#awaitFrame(): void {
		if (this.#isStale) return;
		this.#isStale = true;
		this.#redraw();
	}
}
