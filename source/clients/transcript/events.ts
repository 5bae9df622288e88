/** `command` is the slash command whose arguments the text is. */
export type Words = {readonly text: string; readonly command?: string};

/** All that dream takes from a transcript, whichever agent wrote it. In a subagent's, the "user" is another agent. */
export type TranscriptEvent =
	| {readonly kind: 'session'; readonly id?: string; readonly cwd?: string; readonly isSubagent?: boolean}
	| ({readonly kind: 'speech'; readonly by: 'user' | 'agent'; readonly time?: string} & Words)
	| {readonly kind: 'file'; readonly path: string; readonly isChanged: boolean};

/** Gives the events in one record: none for a record of another agent, or of a kind that it does not know. */
export type RecordReader = (record: Readonly<Record<string, unknown>>) => TranscriptEvent[];
