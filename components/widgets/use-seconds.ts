import {useEffect, useState} from 'react';

/** How many whole seconds something has been going on, so that slow work is seen to be alive. */
export function useSecondsOf(isGoingOn: boolean): number {
	const [seconds, setSeconds] = useState(0);
	useEffect(() => {
		if (!isGoingOn) return undefined;
		const start = Date.now();
		const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
		return () => {
			clearInterval(timer);
			setSeconds(0);
		};
	}, [isGoingOn]);
	return seconds;
}
