/** How calls to a model are heard from, and stopped. The texts are not yet masked or made printable. */
export type JudgeListener = {
	/** A passing line, which the next one replaces. */
	readonly onProgress: (text: string) => void;
	/** Something that should stay in view: what is sent where, what was rejected, what it cost. */
	readonly onNotice: (text: string) => void;
	readonly signal?: AbortSignal;
};
