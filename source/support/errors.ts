export const exitStatus = {done: 0, failed: 1, usage: 2, needsTerminal: 4, interrupted: 130} as const;

type ExitStatus = (typeof exitStatus)[keyof typeof exitStatus];

type Details = {readonly hint?: string; readonly status?: ExitStatus; readonly cause?: unknown};

/** A failure that the user can act on. It is printed without a stack trace. */
export class DreamError extends Error {
	/** The next step. */
	readonly hint: string | undefined;
	readonly status: ExitStatus;

	constructor(message: string, {hint, status = exitStatus.failed, cause}: Details = {}) {
		super(message, {cause});
		this.hint = hint;
		this.status = status;
	}
}

/** Wrong usage, path or config. */
export class UsageError extends DreamError {
	constructor(message: string, hint: string) {
		super(message, {hint, status: exitStatus.usage});
	}
}

/** A file that is sound, in a format that this release does not know. */
export class NewerVersionError extends UsageError {}

const systemCauses: Readonly<Record<string, string>> = {
	EACCES: 'permission denied',
	EPERM: 'permission denied',
	EROFS: 'the file system is read-only',
	ENOSPC: 'the disk is full',
	EDQUOT: 'the disk quota is used up',
	EFBIG: 'the file is too large',
	ENOENT: 'no such file or folder',
	ENOTDIR: 'part of the path is not a folder',
	EISDIR: 'it is a folder',
	ELOOP: 'its symlinks form a loop',
	ENAMETOOLONG: 'the name is too long',
	EIO: 'the disk reported an input/output error',
};

export function errorCode(error: unknown): string | undefined {
	return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The cause in a few plain words, to follow a colon. */
export function describeCause(error: unknown): string {
	const message = error instanceof Error ? error.message : String(error);
	return systemCauses[errorCode(error) ?? ''] ?? message.split('\n', 1)[0] ?? message;
}

/** The cause and the next step, as one line. */
export function describeError(error: unknown): string {
	const hint = error instanceof DreamError && error.hint ? ` ${error.hint}` : '';
	return `${describeCause(error)}.${hint}`;
}
