import {useEffect, useState} from 'react';
import type {AuditOffer} from '../../source/run/audit-offer.ts';
import {formatNumber} from '../../source/support/text.ts';
import type {Binding} from '../keys/binding.ts';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import type {ReviewSession} from './session.ts';

export type FindAuditOffer = () => Promise<AuditOffer | undefined>;

/** Looks for the offer once there is a plan to show, since it may take a moment to learn that a client is ready. */
export function useAuditOffer(find: FindAuditOffer | undefined, hasPlan: boolean): AuditOffer | undefined {
	const [offer, setOffer] = useState<AuditOffer>();
	useEffect(() => {
		if (hasPlan) void find?.().then(setOffer);
	}, [find, hasPlan]);
	return offer;
}

/** The key that asks a model: for the audit, or once that is done, for shorter notes and splits. */
export function auditBinding(session: ReviewSession, {tokens}: AuditOffer): Binding {
	const [key, hint, help] =
		tokens > 0
			? ['a', 'audit', 'have a model read the memory, and propose corrections']
			: ['s', 'shorten', 'ask the model for shorter notes and splits'];
	return {keys: [key], label: key, hint, help, run: () => session.leaveFor({kind: 'ask', forRewrites: tokens === 0})};
}

export function auditLines({tokens, destination}: AuditOffer, width: number): Line[] {
	const [key, text] =
		tokens > 0
			? ['a', `audits the memory, and sends about ${formatNumber(tokens)} tokens of it to ${destination}.`]
			: ['s', `asks for shorter notes and splits, and sends the long notes to ${destination}.`];
	return [[], ...wrap([span(key, 'accent'), span(` ${text}`)], width)];
}
