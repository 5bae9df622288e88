// Finds what a user asked to have remembered. Only a sentence that opens or ends with the request counts, which leaves
// out "I don't remember" and "the remember-me box".
import {maskSecrets} from '../../secrets/secrets.ts';
import {capitalize} from '../../support/text.ts';
import {type Paragraph, paragraphsOf} from './prose.ts';

const politeOpening = String.raw`(?:(?:ok(?:ay)?|oh|and|also|but|so|now|just|always|please|pls|btw|by the way|important|one more thing|bitte|por favor|i (?:want|need|would like) you to|(?:can|could|would|will) you)[\s,:]+|请){0,4}`;
const forTheFuture = `(?: (?:for (?:the future|later|next time|future (?:sessions|reference))|from now on|going forward))?`;
const request = `(?:remember|memori[sz]e|(?:keep|bear) in mind|(?:make a|take) note|(?:do not|don['’]t|never) forget(?! to (?!always|never))|(?:save|add|commit|write)(?: this| that)? to (?:your )?memory|note to self|note(?= for )|for future reference)`;
const foreignRequest = `merke? dir(?: bitte)?(?:,? dass|:)|recuerda(?: que|:)|(?:souviens-toi|retiens)(?: que| ?:)|lembre-se(?: de)?(?: que|:)|ricorda(?:ti)?(?: che|:)|запомни(?:,? что|:)|[记記]住`;

const opening = new RegExp(
	String.raw`^${politeOpening}(?:${request}(?!-?\w)(?: (?:this|these|that|the following)(?=${forTheFuture}\s*[:,—–-]))?${forTheFuture}(?: that\b| to\b)?|${foreignRequest})[\s:,：，—–]*(?:- )?`,
	'iu',
);
const closing = new RegExp(
	String.raw`(?:^|[,;—–-]\s*)${politeOpening}(?:remember|memori[sz]e|(?:do not|don['’]t) forget) (?:that|this|it)${forTheFuture}(?:,? please)?[.!?]*$`,
	'iu',
);
/** A standing rule is a request too, and its opening words are part of it. */
const standingRule = new RegExp(String.raw`^${politeOpening}(?=from now on\b)`, 'iu');

const anyCue = new RegExp(`${request}|from now on|${foreignRequest}`, 'iu');
const aboutThePast = /^(?:when|how|what|where|why|who|which|if|whether|me|the time)\b/i;
const politeQuestion = /^[^?]*\b(?:can|could|would|will) you (?:please )?(?:remember|memori|keep|make|save|add)/i;
/** A sentence that leans on the one before it. */
const continuation = /^(?:it|its|they|that|this|those|because|otherwise|the reason|except|unless)\b/i;

/** The facts in one message, in the user's own words, with secrets masked. */
export function factsToRemember(message: string): string[] {
	if (!anyCue.test(message)) return [];
	return paragraphsOf(maskSecrets(message)).flatMap((paragraph, place, paragraphs) =>
		paragraph.sentences.flatMap((sentence, index) => {
			const isQuestion = /[?？]$/.test(sentence);
			if (isQuestion && !politeQuestion.test(sentence)) return [];
			const fact = closing.test(sentence)
				? factOfClosingRequest(paragraph, index, paragraphs[place - 1])
				: factAfterRememberCue(paragraph, index);
			return fact || [];
		}),
	);
}

/** "…, remember that." A request that is a whole sentence points at what came before it, or else at what follows. */
function factOfClosingRequest({sentences}: Paragraph, index: number, previous: Paragraph | undefined): string {
	const own = sentences[index]?.replace(closing, '').trim();
	const before = index > 0 ? sentences[index - 1] : previous?.sentences.join(' ');
	return own || before || sentences.slice(index + 1).join(' ');
}

/** "Remember that …", with the sentences that lean on it, and what a final colon leads on to. */
function factAfterRememberCue({sentences, sequel}: Paragraph, index: number): string | undefined {
	const sentence = sentences[index] ?? '';
	const cue = opening.exec(sentence) ?? standingRule.exec(sentence);
	if (!cue) return undefined;
	const fact = sentence.slice(cue[0].length).replace(/\?$/, '.');
	if (aboutThePast.test(fact) && /remember\s+$/i.test(cue[0])) return undefined;
	const whole = [fact, ...continuationOf(sentences.slice(index + 1))].join(' ');
	const leadsOn = index === sentences.length - 1 && /[:：]$/.test(sentence);
	const text = leadsOn ? `${whole}\n\n${sequel}`.trim() : whole;
	return /[\p{L}\p{N}]/u.test(text) ? asSentence(text) : undefined;
}

function continuationOf(sentences: readonly string[]): readonly string[] {
	const end = sentences.findIndex(sentence => !continuation.test(sentence) || /\?$/.test(sentence));
	return end === -1 ? sentences : sentences.slice(0, end);
}

/** Only an everyday first word gets a capital: `pnpm` and `main` are names. */
function asSentence(text: string): string {
	return text.replace(/^(?:the|an?|we|our|my|i|you|always|never|use|do|don't|all|every|this|from)(?= )/, capitalize);
}
