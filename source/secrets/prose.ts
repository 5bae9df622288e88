// A value that a sentence calls a secret. The further its label is, the less like a word the value must be.
import {countBelow} from '../support/collections.ts';
import {isAscii, matchesOf} from '../support/text.ts';
import {isAttribute, type Label} from './labels.ts';
import {type Match, maxContextLength, sentenceAround, sentenceBreak} from './match.ts';
import {looksRandom} from './randomness.ts';
import {isKeyLike, isLiteral, isPasswordLike} from './values.ts';

/** A word of printable ASCII and Latin letters, without the quotes, emphasis and punctuation around it. Small letters before a space are no value. */
const word = /(?![a-z]{1,30} )[\wÀ-ž$#@%&+/\\~^<{.-][!#-&(-_a-~À-ž]{2,}(?<![.,;:)*|?\\\]])/g;

const opening = String.raw`[\s*"'\x60(“‘«„「]{0,12}$`;
const verb =
	'(?:is|was|are|be|becomes|remains|reads|ist|lautet|war|est|es|era|é|è|är|er|jest|je|это|(?:set|changed|reset|rotated|updated) to)(?: (?:now|still|just|currently|always|jetzt|maintenant|ahora|agora))?';

/** "password `x`", "password is x", "密码是x" */
const adjacentValue = new RegExp(String.raw`^[*\x60]{0,2}(?: ${verb}:?|['’]s| ?[是为為はが은는])?${opening}`, 'i');

/** "password of the dashboard, as set on Monday: x" */
const valueIntroduction = new RegExp(`(?:(?:^|[ (])(?:${verb})|[:=：→—–是为為はが은는]| ->?)${opening}`, 'i');

/** "changed the password of the router to x" */
const changedValue = new RegExp(String.raw`\b(?:(?:re)?set|chang|rotat|updat|geändert).* (?:to|auf)${opening}`, 'i');

/** The sentence says where the password is kept, so what follows is the name of that place. */
const storageWord = /\b(?:stored|kept|saved|lives|managed|read|comes|see|under|entry|item|named|called|is in)\b/i;

/** The label has had its value, or a new line gives one to another name. */
const otherSetting = /^\W{0,3}[:=].*\w|\n[ \t]*\S+ ?[:=]/;

/** After any other word the label only describes a noun, as in "password dialog". */
const afterStandaloneLabel =
	/^[*`]{0,2}(?:$|[^\w\s]|\s+(?:\W|(?:for|of|to|on|in|at|from|that|which|we|i|you|they|is|was|has|had|will|got|used|set|changed|here|now|für|fur|von|vom|zum|zur|des|der|de|del|du|da|do|di|della|para|pour|per|voor|van|till|dla)\b))/i;

/** Generated text that the sentence gives another name. */
const nonSecretLabel =
	/(?:\b(?:commits?|sha\d*|md5|hash(?:es)?|digest|checksum|fingerprint|rev(?:ision)?|ids?|uuid|guid|etag|public|publishable|branch|tag|build|run|job|trace|request|session|pod|image|container|bucket|account|project|tenant|class|function|file|version|model|nonce|integrity|address)|[a-z]Id|_id)\b\W{0,6}(?:(?:is|was)\W{1,4})?$/i;

export function findInProse(text: string, labels: readonly Label[]): Match[] {
	const starts = labels.map(({from}) => from);
	return wordsNear(text, labels).flatMap(({value, from}) => {
		const isQuoted = /["'`“‘«„「]/.test(text.charAt(from - 1)) && /["'`”’»“」]/.test(text.charAt(from + value.length));
		// The words that people quote in place of a password, such as "invalid", are known only in English.
		const mayBeValue = (isQuoted && isAscii(value)) || /[\d!@#$%^&+]|[a-z][A-Z]/.test(value);
		if (value.length > maxValueLength || !mayBeValue) return [];
		const place = countBelow(starts, from);
		const previous = labels.slice(Math.max(0, place - 2), place);
		const next = labels[countBelow(starts, from + value.length)];
		const match = {from, to: from + value.length, kind: 'key'};
		const label =
			previous.findLast(each => isIntroduced(each, text, match, isQuoted)) ??
			(next && isNamedAfter(next, text, match) ? next : undefined) ??
			[...previous, next].find(each => each && isNear(each, text, match) && isUnnamedKey(text, match));
		return label ? [{...match, kind: label.kind}] : [];
	});
}

/** A word can be a label's value only if part of it is within `maxContextLength` of the label. */
function wordsNear(text: string, labels: readonly Label[]): {value: string; from: number}[] {
	const words: {value: string; from: number}[] = [];
	let read = 0;
	for (const label of labels) {
		if (label.to + maxContextLength < read) continue;
		// No word holds a space, so the text can be cut at one.
		const from = read + Math.max(0, text.slice(read, Math.max(0, label.from - maxContextLength)).lastIndexOf(' '));
		const space = text.indexOf(' ', label.to + maxContextLength);
		read = space === -1 ? Number.POSITIVE_INFINITY : space;
		for (const {0: value, index} of matchesOf(word, text.slice(from, read))) words.push({value, from: from + index});
	}
	return words;
}

/** Longer than any key that is written in a sentence. */
const maxValueLength = 500;

function isIntroduced(label: Label, text: string, match: Match, isQuoted: boolean): boolean {
	const {from, to} = match;
	if (label.to > from || from - label.to > maxContextLength) return false;
	const [gap, value] = [text.slice(label.to, from), text.slice(from, to)];
	const isAdjacent = adjacentValue.test(gap) && !gap.includes('\n\n');
	if (
		!(isAdjacent || isLinked(gap, sentenceAround(text, match).before)) ||
		(nonSecretLabel.test(gap) && !isOwnedBy(label, gap)) ||
		/\w=/.test(value.replace(/=+$/, ''))
	)
		return false;
	if (label.kind === 'password' && isAdjacent && isQuoted && isMixed(value) && isPasswordLike(value)) return true;
	if (label.isVague) return looksRandom(value) && isKeyLike(value) && (isAdjacent || !isHash(value));
	if (label.kind === 'key') {
		const mayBeChosen = isAdjacent && /secret$/i.test(label.name) && / is /.test(gap);
		return isKeyLike(value) && (mayBeChosen || looksRandom(value)) && (isAdjacent || !isCommit(value));
	}
	if (isPasswordLike(value)) return isAdjacent || (!isCommit(value) && (looksRandom(value) || !storageWord.test(gap)));
	const hasVerb = /\p{L}/u.test(gap);
	if (/^\d{6,}$/.test(value)) return hasVerb;
	return isQuoted && isLiteral(value) && (isAdjacent ? hasVerb || label.name === 'PASSWORD' : / is \W$/.test(gap));
}

/** In "the password for the kiosk account is x", the account only owns the password. */
function isOwnedBy({kind, isVague}: Label, gap: string): boolean {
	return kind === 'password' && !isVague && /^ (?:for|of|to|on) (?:[\w'’-]+ ){1,4}(?:is|was)\W+$/i.test(gap);
}

function isLinked(gap: string, sentence: string): boolean {
	if (!afterStandaloneLabel.test(gap) || otherSetting.test(gap)) return false;
	const breaks = gap.replace(/:[\s`-]*$/, '').split(sentenceBreak).length - 1;
	if (breaks === 1) return /^(?:it|the new one)(?: is|['’]s)(?: now)?:? \W{0,2}$/i.test(sentence);
	return breaks === 0 && (valueIntroduction.test(gap) || changedValue.test(sentence));
}

/** "x is the admin password" */
function isNamedAfter(label: Label, text: string, {from, to}: Match): boolean {
	if (label.kind !== 'password' || label.isVague || label.from - to > maxContextLength) return false;
	const isNamed = /^[*"'`]{0,2} (?:is|as) (?:the|our|my|its) (?:[\w-]+ ){0,3}$/.test(text.slice(to, label.from));
	return (
		isNamed && afterStandaloneLabel.test(text.slice(label.to, label.to + 12)) && isPasswordLike(text.slice(from, to))
	);
}

/** In the same sentence, or the one before or after it. The next item of a list has a subject of its own. */
function isNear(label: Label, text: string, {from, to}: Match): boolean {
	const [start, end] = label.to <= from ? [label.to, from] : [to, label.from];
	if (start > end || end - start > maxContextLength || /\n[-*+] /.test(text.slice(start, end))) return false;
	if (label.isVague && !/\b(?:this|that) $/i.test(text.slice(Math.max(0, label.from - 6), label.from))) return false;
	const nextWord = /^ (\w+)/.exec(text.slice(label.to, label.to + 20))?.[1] ?? '';
	return !isAttribute(nextWord) && text.slice(start, end).split(sentenceBreak).length <= 2;
}

function isUnnamedKey(text: string, match: Match): boolean {
	const value = text.slice(match.from, match.to);
	if (!looksRandom(value) || !/\d/.test(value) || /[()[\]{}<>:\\]|=[^=]/.test(value) || !isKeyLike(value)) return false;
	return !isCommit(value) && !isId(value) && !nonSecretLabel.test(sentenceAround(text, match).before);
}

/** It changes between letters and digits more often than a name does. */
function isMixed(value: string): boolean {
	return /^(?=.*[a-z])(?=.*[A-Z]).*\d[a-zA-Z]+\d/.test(value);
}

function isHash(value: string): boolean {
	return /^[\da-f-]+$/i.test(value);
}

function isCommit(value: string): boolean {
	return /^(?:[\da-f]{7,12}|[\da-f]{40})$/.test(value);
}

/** A UUID, or a cloud resource such as `vol-0a1b2c3d`. */
function isId(value: string): boolean {
	return /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z]{1,8}-[\da-f]{8,17})$/i.test(value);
}
