import {daysAgo, dreamNote} from './folders.ts';

/** The stages that would add screens which these tests are not about. */
export const quietStages = ['look', 'split', 'frontmatter', 'compact', 'relink'];

/** One merge, one conflict and two prunes. */
export const reviewKb = {
	'DREAM.md': '# House rules\n',
	...dreamNote(
		'feedback-use-pnpm',
		'Use pnpm for package management in all projects.\n\nThe lockfile is `pnpm-lock.yaml`.',
		{
			description: 'Use pnpm',
			updated: daysAgo(20),
		},
	),
	...dreamNote('feedback-package-manager', 'Always use pnpm as the package manager for projects.', {
		description: 'Use pnpm',
	}),
	...dreamNote('project-hosting', 'We deploy the web client to Vercel.', {confidence: 0.9}),
	...dreamNote('project-deploy', 'We deploy the web client to ECS.\n\nThe bill arrives monthly.', {
		updated: daysAgo(90),
		confidence: 0.6,
	}),
	...dreamNote('feedback-slides', 'Keep the sprint slides short.', {updated: daysAgo(400)}),
	...dreamNote('feedback-tabs', 'Indent Makefiles with tabs.', {updated: daysAgo(300)}),
};
