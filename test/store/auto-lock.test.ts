import fs from 'node:fs';
import {expect, onTestFinished, test, vi} from 'vitest';
import {tryAutoLock} from '../../source/store/auto-lock.ts';
import {systemError} from '../faults/support.ts';

test("another user's lock holds a run back until it is abandoned, and then runs still take turns", () => {
	const file = `${process.env.TMPDIR}/dream_auto.lock`;
	fs.writeFileSync(file, '');
	const unlink = vi.spyOn(fs, 'unlinkSync').mockImplementationOnce(() => {
		throw systemError('EPERM');
	});
	onTestFinished(() => unlink.mockRestore());
	expect(tryAutoLock()).toBeUndefined();

	fs.utimesSync(file, 0, 0);
	const lock = tryAutoLock();
	expect(lock).toBeDefined();
	unlink.mockImplementationOnce(() => {
		throw systemError('EPERM');
	});
	expect(tryAutoLock()).toBeUndefined();
	lock.release();
	expect(fs.readdirSync(process.env.TMPDIR)).toEqual(['dream_auto.lock']);
});
