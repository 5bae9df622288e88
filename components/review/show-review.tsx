import type {RunHeader} from '../../source/store/run-record.ts';
import {show} from '../terminal/show.tsx';
import type {FindAuditOffer} from './audit-offer.ts';
import {Review} from './Review.tsx';
import {type Ending, ReviewSession, type SessionOptions} from './session.ts';
import type {Editor} from './use-editing.tsx';

/** How slow work is heard from while the screen is up. */
export type Messenger = Pick<ReviewSession, 'report' | 'notify'>;

/** All that a review needs of the world. */
type Options = Omit<SessionOptions, 'finish' | 'fail'> & {
	readonly lastRun?: RunHeader;
	readonly calls?: AbortController;
	readonly findAuditOffer: FindAuditOffer;
	readonly editor: Editor;
	readonly onOpen: (messenger: Messenger) => void;
};

export function showReview({lastRun, calls, findAuditOffer, editor, onOpen, ...options}: Options): Promise<Ending> {
	return show(({finish, fail, lend}) => {
		const session = new ReviewSession({...options, finish, fail});
		onOpen(session);
		session.start();
		return (
			<Review
				session={session}
				lastRun={lastRun}
				calls={calls}
				findAuditOffer={() => findAuditOffer().catch(error => void fail(error))}
				editor={(name, text) => lend(() => editor(name, text))}
			/>
		);
	});
}
