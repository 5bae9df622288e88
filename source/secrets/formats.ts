import {matchesOf} from '../support/text.ts';
import {findGroups, type Match, textOf} from './match.ts';
import {isSlug} from './randomness.ts';
import {findSecretlintTokens} from './secretlint.ts';
import {isPlaceholder} from './values.ts';

/** The formats that secretlint misses, or finds only in their newest length. The secret is the first group. */
const formats = Object.entries({
	'private key':
		/(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)[\w\s+/=\\:,>.-]){16,12000}-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)/,
	'AWS key id': /((?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16})\b/,
	'AWS secret key':
		/(?:(?:aws|AWS)_)?(?:secret_access_key|SECRET_ACCESS_KEY|SecretAccessKey)["']? ?[:=] ?["']?([A-Za-z0-9/+]{40})(?![\w/+])/,
	'Bedrock key': /(ABSK[A-Za-z0-9+/]{30,300}={0,2})/,
	'Stripe key': /((?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,247})/,
	'Google key': /(AIza[\w-]{30,45}|GOCSPX-[\w-]{24,40}|ya29\.[\w-]{30,400})/,
	'Azure key': /(?:AccountKey|SharedAccessKey)=([A-Za-z0-9+/%]{38,120}={0,2})/,
	'PyPI token': /(pypi-[\w-]{40,500})/,
	'npm token': /(npm_[A-Za-z0-9]{30,60})/,
	'GitHub token': /(ghs_[\w.-]{35,2000}[\w-]|gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{22,255})/,
	'xAI key': /(xai-[A-Za-z0-9]{20,120})/,
	'Tailscale key': /(tskey-[a-z]{3,8}-[A-Za-z0-9-]{20,120})/,
	'Supabase key': /(sbp_(?:[a-z\d]{2,5}_)?[A-Za-z0-9]{20,80}|sb_secret_[\w-]{20,80})/,
	'Cloudflare token': /(cf(?:ut|at|k)_[A-Za-z0-9]{20,80})/,
	'DigitalOcean token': /(do[opr]_v1_[\da-f]{64})/,
	'Telegram token': /(?:bot)?(\d{8,12}:AA[\w-]{30,40})/,
	// Initials and a ticket open a branch name in the same way, but no branch has so long a run.
	'API key': /(sk-(?=[\w-]{0,80}?[A-Za-z0-9]{16})[\w-]{20,300})/,
	'JSON web token': /(eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000})/,
}).map(([kind, {source}]) => ({kind, pattern: new RegExp(String.raw`(?<![\w-])${source}`, 'dg')}));

/** Every token but a private key stands in a long run with more than small letters in it. The run is the first group. */
const longRun = /[A-Z\d][\w+/=.~%:-]*(?![\w+/=.~%:-])(?<=([\w+/=.~%:-]{19,}))/g;

/** Room for what a format needs before its token, such as `aws_secret_access_key" = "`. */
const maxLabelLength = 40;

/** Tokens in a vendor's own format, which need no label. */
export function findVendorTokens(text: string): Match[] {
	return mayHoldToken(text) ? searchAllFormats(text) : [];
}

/** The long runs are a small part of a text, and seldom hold a token. */
function mayHoldToken(text: string): boolean {
	if (text.includes('PRIVATE KEY')) return true;
	const excerpts = matchesOf(longRun, text).map(({0: tail, 1: run = '', index}) => {
		const end = index + tail.length;
		return text.slice(Math.max(0, end - run.length - maxLabelLength), end);
	});
	return excerpts.length > 0 && searchAllFormats(excerpts.join('\n')).length > 0;
}

function searchAllFormats(text: string): Match[] {
	const matches = [
		...findSecretlintTokens(text),
		...formats.flatMap(({kind, pattern}) => findGroups(pattern, text, kind)),
	];
	return matches.filter(match => {
		const value = textOf(text, match);
		return value.startsWith('-----') || !(isPlaceholder(value) || isSlug(value));
	});
}
