export const policyNames = ['locked', 'standard', 'open'] as const;

export type PolicyName = (typeof policyNames)[number];

export const verdicts = ['allow', 'ask', 'deny'] as const;

export type Verdict = (typeof verdicts)[number];

export const activities = ['reading', 'remembering', 'consolidating', 'forgetting'] as const;

export type Activity = (typeof activities)[number];

type Policy = Readonly<Record<Activity, Verdict>>;

export const policies: Readonly<Record<PolicyName, Policy>> = {
	locked: {reading: 'allow', remembering: 'deny', consolidating: 'deny', forgetting: 'deny'},
	standard: {reading: 'allow', remembering: 'allow', consolidating: 'ask', forgetting: 'ask'},
	open: {reading: 'allow', remembering: 'allow', consolidating: 'allow', forgetting: 'allow'},
};

/** The MCP tools of each activity. Forgetting has none: an agent can only do it through its shell. */
export const toolsFor = {
	reading: ['search', 'read', 'list', 'context', 'check', 'history'],
	remembering: ['remember'],
	consolidating: ['questions', 'answer', 'propose', 'apply'],
	forgetting: [],
} as const satisfies Record<Activity, readonly string[]>;

export type ToolName = (typeof toolsFor)[Activity][number];
