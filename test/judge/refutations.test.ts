import {expect, test} from 'vitest';
import {materialOf, partsOf} from '../../source/judge/audit/parts.ts';
import {withRefutations} from '../../source/judge/audit/refutations.ts';
import {loadKb} from '../../source/kb/load.ts';
import {checkRepository} from '../../source/run/check-repository.ts';
import {memoryOf, repositoryOf} from '../support/repositories.ts';

test('a call is given what the repository refutes of its own notes, as far as there is room', async () => {
	const {kb, ids} = repositoryOf(
		{'bank.py': '1', ...memoryOf('The importer is `bank.py`.', 'a'), ...memoryOf('Round half up.', 'b')},
		{'bank.py': null},
	);
	const draft = loadKb(kb);
	const {stale} = await checkRepository(draft, {});
	const fieldsOf = room => withRefutations(partsOf(draft, 1000), stale, room).map(part => materialOf([part]).fields);
	expect(fieldsOf(100)).toEqual([
		{refutedByRepository: [`a.md: The repository no longer has bank.py: it went in commit ${ids[1]}.`]},
		{},
	]);
	expect(fieldsOf(5)).toEqual([{}, {}]);
});
