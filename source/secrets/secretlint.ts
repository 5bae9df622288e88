import {rules} from '@secretlint/secretlint-rule-preset-recommend';
import type {SecretLintRuleContext, SecretLintSourceCode} from '@secretlint/types';
import {lazy} from '../support/memoize.ts';
import type {Match} from './match.ts';

// `filter-comments` would let a comment in a note switch the scan off, and `gcp` reads files. The others report a
// range that is not the secret's, so dream's own patterns cover their kinds.
const unusedRules = /-(filter-comments|gcp|aws|npm|basicauth|database-connection-string)$/;

let matches: Match[] = [];

// The rules are called directly because secretlint's runner is asynchronous, and masking must work in any output.
const scanners = lazy(() =>
	rules
		.filter(rule => !unusedRules.test(rule.meta.id))
		.map(rule => {
			const kind = `${rule.meta.id.replace('@secretlint/secretlint-rule-', '')} token`;
			const context: SecretLintRuleContext = {
				sharedOptions: {},
				// Messages quote the secret, so none is ever built.
				createTranslator: () => messageId => ({message: '', messageId: String(messageId), data: undefined}),
				ignore: () => undefined,
				report: ({range: [from, to]}) => matches.push({from, to, kind}),
			};
			return rule.create(context, {});
		}),
);

/** The token formats that secretlint's recommended preset knows. */
export function findSecretlintTokens(text: string): Match[] {
	matches = [];
	for (const scanner of scanners()) scanner.file?.({content: text, ext: '.md'} as SecretLintSourceCode);
	return matches;
}
