import type {WordLists} from './en.ts';
import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: 'nie, nigdy, bez, żaden, żadna, żadnych, nic',
	must: 'musi, muszą, trzeba, należy',
	may: 'może, mogą, można',
	only: 'tylko, wyłącznie',
	always: 'zawsze, wszystkie, każdy, każda',
	if: 'jeśli, jeżeli, gdy, oprócz',
	or: 'lub, albo',
	was: 'był, była, było, były',
	also: 'też, również, także',
	is: 'jest, są',
	for: 'dla',
	from: 'od',
	to: 'do',
	in: 'w, we, na, z, ze, przez',
	and: 'i, oraz',
	because: 'bo, ponieważ, ale, więc',
	other: 'się, to, że, o, jako',
};

export const lists: WordLists = {
	presentAdverbs: 'teraz, dziś, dzisiaj, obecnie, odtąd, już',
	relativeDates: 'jutro, wczoraj',
	connectives: 'oprócz, potem',
	backReferences: 'wyjąt(?:ek|kiem)',
	forwardReferences: 'następując[ey], poniżej',
};
