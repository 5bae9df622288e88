/** All that dream takes from a transcript, whichever agent wrote it. */
export type TranscriptEvent =
	| {readonly kind: 'session'; readonly id?: string; readonly cwd?: string}
	| {readonly kind: 'speech'; readonly by: 'user' | 'agent'; readonly text: string; readonly time?: string}
	| {readonly kind: 'file'; readonly path: string; readonly isChanged: boolean};

/** Gives the events in one record: none for a record of another agent, or of a kind that it does not know. */
export type RecordReader = (record: Readonly<Record<string, unknown>>) => TranscriptEvent[];
