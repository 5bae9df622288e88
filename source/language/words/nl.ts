import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: 'niet, geen, nooit, zonder, niets, niemand',
	must: 'moet, moeten',
	may: 'kan, kunnen, mag, mogen',
	only: 'alleen, uitsluitend',
	always: 'altijd, alle, elke, elk, iedere',
	if: 'als, wanneer, tenzij, behalve',
	or: 'of',
	was: 'was, waren, werd, werden',
	will: 'zal, zullen',
	also: 'ook',
	is: 'is, zijn, wordt, worden',
	the: 'de, het, onze, ons',
	a: 'een',
	from: 'uit, vanaf',
	to: 'naar',
	by: 'door',
	in: 'in, op, met, bij, aan, via, om',
	use: 'gebruik, gebruikt, gebruiken',
	and: 'en',
	because: 'omdat, want, maar, dus',
	it: 'dit, deze, hij, zij, ze',
	other: 'van, te, we, wij, ik, je, er, dat, die, heeft, hebben',
};

export const lists: WordLists = {
	presentAdverbs: 'nu, vandaag, tegenwoordig, voortaan, inmiddels, momenteel',
	no: 'nee',
	monthStems: 'jan, feb, (?:maa|mrt), apr, mei, jun, jul, aug, sep, okt, nov, dec',
	relativeDates: 'gisteren, (?:volgende|vorige) (?:week|maand)',
	connectives: 'behalve, anders, daarna',
	backReferences: 'uitzondering(?:en)?',
	forwardReferences: 'volgende, hieronder',
};
