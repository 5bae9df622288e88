// Another program, which takes no lock. It adds numbered lines to notes, now and then and whenever every other run
// begins, until its input ends. Then it prints how many.
import fs from 'node:fs';

const [history, ...files] = process.argv.slice(2);
let [count, runs] = [0, 0];
const edit = () => fs.appendFileSync(files[count % files.length], `\nTicket T${count++}x is open.\n`);

const timer = setInterval(edit, 3000);
const watcher = fs.watch(history, (_event, name) => {
	if (name === 'journal.jsonl' && fs.existsSync(`${history}/${name}`) && runs++ % 2 === 0) files.forEach(edit);
});
process.stdin.resume().on('end', () => {
	clearInterval(timer);
	watcher.close();
	console.log(count);
});
