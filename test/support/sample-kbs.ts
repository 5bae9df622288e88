import {daysAgo, dreamNote} from './folders.ts';

export const pinnedNote = dreamNote('feedback-pinned', 'Never force-push.', {pinned: true, updated: daysAgo(900)});

/** Two reworded notes, a conflict, an old note, a vague one and a pinned one. */
export const briefKb = {
	...dreamNote('feedback-use-pnpm', 'Use pnpm for package management in all projects.', {updated: daysAgo(30)}),
	...dreamNote('feedback-package-manager', 'Always use pnpm as the package manager for projects.'),
	...dreamNote('project-ecs', 'We deploy to ECS.', {updated: daysAgo(60)}),
	...dreamNote('project-vercel', 'We deploy to Vercel.'),
	...dreamNote('feedback-slides', 'Prepare three slides for each demo.', {updated: daysAgo(200)}),
	...dreamNote('reference-advice', 'It is good to keep things simple.', {confidence: 0.1}),
	...dreamNote('user-setup', 'The laptop is set up as [[feedback-use-pnpm]] says.'),
	...pinnedNote,
};
