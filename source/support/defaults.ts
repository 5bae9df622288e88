/** What applies when no flag or setting says otherwise. They stand apart so that `--help` can give them and load nothing else. */
export const defaults = {agentMinutes: 15, agentCalls: 30, contextTokens: 4000} as const;
