import {useInput} from 'ink';
import {createContext, type ReactNode, useContext, useEffect, useLayoutEffect, useReducer, useState} from 'react';
import {keyNames} from './key-names.ts';
import {KeyQueue, type Listener} from './key-queue.ts';

const QueueContext = createContext<KeyQueue | undefined>(undefined);

type Props = {
	readonly onInterrupt?: () => void;
	readonly onSuspend?: () => void;
	readonly children: ReactNode;
};

/** The only reader of the keyboard. Ctrl+C and Ctrl+Z act at once; other keys wait their turn. */
export function Keyboard({onInterrupt, onSuspend, children}: Props): ReactNode {
	const [, redraw] = useReducer((count: number) => count + 1, 0);
	const [queue] = useState(() => new KeyQueue(redraw));
	useEffect(() => queue.drawn());
	useInput((input, key) => {
		const keys = keyNames(input, key);
		if (keys.includes('ctrl+c')) onInterrupt?.();
		else if (keys.includes('ctrl+z')) onSuspend?.();
		else queue.push(keys, Date.now());
	});
	return <QueueContext value={queue}>{children}</QueueContext>;
}

/** Makes this component the one that keys go to. */
export function useKeys(listener: Listener): void {
	const queue = useContext(QueueContext);
	useLayoutEffect(() => queue?.listen(listener));
}
