/** `safe`: `--auto` applies it. `likely`: ticked in review, but needs a person. `optional`: offered unticked. */
export type Trust = 'safe' | 'likely' | 'optional';

export const layoutNames = ['dream', 'claude', 'plain'] as const;

export type LayoutName = (typeof layoutNames)[number];

/** A table of conventions and trust levels. Stages read it and never test its name. Where it is silent, they offer nothing. */
export type Layout = {
	readonly name: LayoutName;
	/** Notes have flat, complete frontmatter and a `<type>-<slug>.md` name, and the index is generated. */
	readonly isManaged: boolean;
	/** A losing note goes whole, because each note holds one fact. */
	readonly deletesLoser: boolean;
	readonly acceptsDanglingLinks: boolean;
	/** What a new wiki link names. */
	readonly linksBy: 'stem' | 'name';
	readonly createsIndex: boolean;
	/** The reminder of `--auto` goes under `.dream/`, not among the notes. */
	readonly hidesReminder: boolean;
	/** The folder among the notes that the client shares with colleagues. */
	readonly sharedFolder?: string;
	/** The client reads this many lines of a note in search of its frontmatter. */
	readonly maxFrontmatterLines?: number;
	readonly trust: {
		/** The ceiling for any proposal that rewrites or removes a note. */
		readonly rewrite: Trust;
		readonly split?: Trust;
		readonly compact?: Trust;
		readonly pruneByDefaultRetention?: Trust;
		readonly pruneByOwnRetention: Trust;
		readonly pruneObsolete: Trust;
		readonly pruneCoveredBySuccessor: Trust;
		readonly repairLink: Trust;
		readonly tidyLinks?: Trust;
		readonly addToIndex: Trust;
		readonly redactHost?: Trust;
	};
};

export const layouts: Readonly<Record<LayoutName, Layout>> = {
	dream: {
		name: 'dream',
		isManaged: true,
		deletesLoser: true,
		acceptsDanglingLinks: false,
		linksBy: 'stem',
		createsIndex: true,
		hidesReminder: false,
		trust: {
			rewrite: 'safe',
			split: 'safe',
			compact: 'safe',
			pruneByDefaultRetention: 'safe',
			pruneByOwnRetention: 'safe',
			pruneObsolete: 'safe',
			pruneCoveredBySuccessor: 'safe',
			repairLink: 'safe',
			tidyLinks: 'safe',
			addToIndex: 'safe',
			redactHost: 'safe',
		},
	},
	claude: {
		name: 'claude',
		isManaged: false,
		deletesLoser: false,
		acceptsDanglingLinks: true,
		linksBy: 'name',
		createsIndex: true,
		hidesReminder: false,
		sharedFolder: 'team/',
		maxFrontmatterLines: 30,
		trust: {
			rewrite: 'safe',
			split: 'optional',
			compact: 'optional',
			pruneByDefaultRetention: 'optional',
			pruneByOwnRetention: 'safe',
			pruneObsolete: 'optional',
			pruneCoveredBySuccessor: 'likely',
			repairLink: 'likely',
			addToIndex: 'safe',
		},
	},
	plain: {
		name: 'plain',
		isManaged: false,
		deletesLoser: false,
		acceptsDanglingLinks: true,
		linksBy: 'stem',
		createsIndex: false,
		hidesReminder: true,
		trust: {
			rewrite: 'likely',
			pruneByOwnRetention: 'likely',
			pruneObsolete: 'optional',
			pruneCoveredBySuccessor: 'optional',
			repairLink: 'likely',
			addToIndex: 'optional',
		},
	},
};

const trustOrder: readonly Trust[] = ['optional', 'likely', 'safe'];

export function lowestTrust(first: Trust, ...others: readonly Trust[]): Trust {
	return others.reduce(
		(lowest, trust) => (trustOrder.indexOf(trust) < trustOrder.indexOf(lowest) ? trust : lowest),
		first,
	);
}

export function isTrustedAtLeast(trust: Trust, minTrust: Trust): boolean {
	return lowestTrust(trust, minTrust) === minTrust;
}
