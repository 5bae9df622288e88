import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: 'non, mai, nessun, nessuna, nessuno, senza, niente, né',
	must: 'deve, devono, bisogna',
	should: 'dovrebbe, dovrebbero',
	may: 'può, possono',
	only: 'solo, soltanto',
	always: 'sempre, tutti, tutte, tutto, ogni',
	if: 'se, quando, tranne',
	or: 'o, oppure',
	was: 'era, erano, fu',
	will: 'sarà, saranno',
	also: 'anche, inoltre',
	is: 'è, sono, viene, vengono, essere',
	the: 'il, lo, la, i, gli, le, l',
	a: 'un, uno, una',
	for: 'per',
	from: 'da, dal, dalla, dai',
	to: 'a, al, alla, ai, alle, all',
	in: 'in, nel, nella, nei, su, sul, sulla, con, tramite',
	use: 'usa, usano, usiamo, usare, utilizza',
	and: 'e, ed',
	because: 'perché, ma, quindi, poiché',
	it: 'questo, questa, questi, esso',
	other: 'di, del, della, dei, delle, degli, dell, che, si, ci, ha, hanno, come',
};

export const lists: WordLists = {
	presentAdverbs: 'ora, adesso, oggi, ormai, attualmente',
	retirements: String.raw`\bnon usiamo più §`,
	retirementHints: 'usiamo',
	monthStems: 'gen, feb, mar, apr, mag, giu, lug, ago, set, ott, nov, dic',
	relativeDates: 'domani, ieri, prossim[oa] (?:settimana|mese), (?:settimana|mese) (?:prossim|scors)[oa]',
	connectives: 'tranne, altrimenti, poi',
	backReferences: 'eccezion[ei]',
	forwardReferences: 'seguenti?e?, sotto',
};
