import {wordSet} from '../support/text.ts';

const knownKeys = wordSet(
	'name title description type metadata tags aliases sources paths appliesto supersedes supersededby created pinned confidence status authority recall source',
);

const updatedKey = /^(?:(?:last|date)?(?:updated|modified)(?:at|on)?|timestamp)$/;

/** Whether a key is `updated` or stands in for it, however it is joined or capitalised: `updatedAt`, `Last-Modified`. */
export function isUpdatedKey(key: string): boolean {
	return updatedKey.test(joinKey(key));
}

/** Whether dream gives a frontmatter key a meaning. */
export function isKnownKey(key: string): boolean {
	return knownKeys.has(joinKey(key)) || isUpdatedKey(key);
}

function joinKey(key: string): string {
	return key.toLowerCase().replace(/[-_. ]/g, '');
}
