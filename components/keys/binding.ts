/** A key as it arrived, which can be well before it is handled. */
export type Press = {
	readonly key: string;
	readonly at: number;
	readonly previous?: {readonly key: string; readonly at: number};
};

/** What some keys do. The hints, the help and the behaviour all come from this, so they cannot disagree. */
export type Binding = {
	/** Key names, or `anyCharacter`. */
	readonly keys: readonly string[];
	/** The keys as the user reads them. */
	readonly label: string;
	/** A word or two for the foot of the screen. Without one, the binding appears only in the help. */
	readonly hint?: string;
	readonly help: string;
	/** It reads no state but through an updater, so a burst of such keys can share one frame. */
	readonly isBatched?: boolean;
	readonly run: (press: Press) => void;
};

export const anyCharacter = 'any character';

export function findBinding(bindings: readonly Binding[], key: string): Binding | undefined {
	const isCharacter = [...key].length === 1;
	return bindings.find(({keys}) => keys.includes(key) || (isCharacter && keys.includes(anyCharacter)));
}

/** Longer than a keyboard waits before it starts to repeat a held key. */
const reflexTime = 700;

/** Whether a key came too soon after one of some others to be an answer of its own. */
export function followsClosely({at, previous}: Press, keys: readonly string[]): boolean {
	return previous !== undefined && keys.includes(previous.key) && at - previous.at < reflexTime;
}
