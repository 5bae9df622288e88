import {useStdout} from 'ink';
import {useCallback, useSyncExternalStore} from 'react';

/** In cells. */
export type Size = {readonly width: number; readonly height: number};

export function useSize(): Size {
	const {stdout} = useStdout();
	const subscribe = useCallback(
		(onResize: () => void) => {
			stdout.on('resize', onResize);
			return () => stdout.off('resize', onResize);
		},
		[stdout],
	);
	return {
		width: useSyncExternalStore(subscribe, () => stdout.columns),
		height: useSyncExternalStore(subscribe, () => stdout.rows ?? 24),
	};
}
