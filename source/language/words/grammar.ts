/** The function words of a language, as word lists. Every other word is significant. */
export type Grammar = {
	readonly negation: string;
	/** Words that change a claim's force or its conditions, by what they mean. */
	readonly must?: string;
	readonly should?: string;
	readonly may?: string;
	readonly only?: string;
	readonly always?: string;
	readonly if?: string;
	readonly or?: string;
	readonly was?: string;
	readonly will?: string;
	readonly also?: string;
	/** Function words that tell what part the next word plays. */
	readonly is?: string;
	readonly the?: string;
	readonly a?: string;
	readonly for?: string;
	readonly from?: string;
	readonly to?: string;
	readonly by?: string;
	readonly in?: string;
	readonly use?: string;
	readonly and?: string;
	readonly because?: string;
	/** Pronouns that point at something named earlier. */
	readonly it?: string;
	readonly other: string;
};
