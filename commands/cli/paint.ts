import chalk from 'chalk';

export function paintDiff(diff: string): string {
	return diff.replace(/^[-+@].*/gm, line => {
		if (/^(---|\+\+\+) /.test(line)) return chalk.bold(line);
		return line.startsWith('@') ? chalk.cyan(line) : line.startsWith('+') ? chalk.green(line) : chalk.red(line);
	});
}

export function paintReport(report: string): string {
	return report.replace(/^(## .*|\w+ \(\d+\):)$/gm, line => chalk.bold(line));
}
