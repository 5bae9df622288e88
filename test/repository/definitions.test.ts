import {expect, test} from 'vitest';
import {keysDefinedIn} from '../../source/repository/definitions.ts';

test.each([
	['a.py', 'async def post_entry(self):', 'post_entry'],
	['a.go', 'func (l *Ledger) PostEntry(e Entry) error {', 'PostEntry'],
	['a.go', 'const (\n\tmaxRetries = 3\n)', 'maxRetries'],
	['a.rb', '  def self.post_entry', 'post_entry'],
	['a.ex', '  defp post_entry(entry) do', 'post_entry'],
	['a.kt', 'fun Ledger.postEntry() = 1', 'postEntry'],
	['a.kt', 'enum class EntryKind {', 'EntryKind'],
	['A.java', '  public static List<Entry> postEntry(int id) throws IOException {', 'postEntry'],
	['A.java', '  static final int MAX_ROWS = 3;', 'MAX_ROWS'],
	['A.cs', '    public decimal TotalDue { get; set; }', 'TotalDue'],
	['a.c', 'static int *post_entry(struct entry *e)\n{', 'post_entry'],
	['a.h', '#define MAX_ROWS 3', 'MAX_ROWS'],
	['a.sh', 'post_entry() {', 'post_entry'],
	['a.ts', '\tasync postEntry(entry: Entry): Promise<void> {', 'postEntry'],
	['a.rs', '    pub total_due: u64,', 'total_due'],
	['a.sql', 'CREATE TABLE IF NOT EXISTS public.ledger_rows (', 'ledger_rows'],
	['a.sql', 'CREATE OR REPLACE FUNCTION calc_fee(x int);', 'calc_fee'],
	['a.php', "define('APP_SALT', 1);", 'APP_SALT'],
	['package.json', '{"scripts": {"db:seed": "x"}, "dependencies": {"serve": "1"}}', 'npm db:seed'],
	['Makefile', 'deploy: build\n\tship now', 'make deploy'],
])('%s: %j defines %s', (path, text, key) => {
	expect([...keysDefinedIn(path, text)]).toEqual([key]);
});

test.each([
	'import type LibraryThing from "library";',
	'    result = run_in_executor(job)',
	'\tuseEffect(() => {',
	'\treturn new LibraryThing(1) {',
	'// def post_entry():',
	'int run(struct library_thing *thing);',
])('%j defines nothing', text => {
	expect([...keysDefinedIn('a.x', text)]).toEqual([]);
});
