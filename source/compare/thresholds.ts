// Every tuned number of the comparison, grouped by job. `npm run eval` measures what a change to one does.
//
// A term is a significant word. For two claims, closeness is the share of all their terms that both have. For two
// notes, overlap is the share of the smaller one's terms that the other has, and similarity is their TF-IDF cosine.

/** How much of a text is read. Lengths are in characters. */
export const reading = {
	/** Up to this many words are put in order one by one. */
	maxTokensToInsert: 100,
	/** The first paragraph or two show a note's language. */
	languageSampleLength: 800,
	/** Deeper lists are generated, and each level costs a tokenising. */
	maxListDepth: 8,
	/** Room for a sentence's last mark, and the emphasis that closes after it. */
	sentenceEndLength: 4,
	/** A date that labels a text stands near its start. */
	dateSearchLength: 300,
	/** Bounds the search for a status in a pasted log. */
	statusSearchLength: 600,
	/** Room for a phrase such as "partly superseded by the" before a link. */
	lengthBeforeLink: 40,
	/** Room for a word such as "regarding" after a link. */
	lengthAfterLink: 20,
	/** A checkout writes all its files within moments, so closer file times say nothing. In milliseconds. */
	minMtimeGap: 5 * 60_000,
	/** In days: a later file time counts for less than a later date. */
	mtimeWeight: 0.5,
} as const;

/** How a note's nearest are found. A visit is one step through the notes that have a term. */
export const neighbourSearch = {
	/** The work for a whole KB. Up to about a thousand notes it is enough to score every pair exactly. */
	totalVisits: 4_000_000,
	/** A note's share of that work falls a little faster than the KB grows. */
	sizeExponent: 1.15,
	/** Enough to reach the notes that share its rarest terms, however large the KB. */
	minVisitsPerNote: 120,
	/** With fewer visits left, another term would reach hardly any note but the one in question. */
	minVisitsPerTerm: 3,
	/** An estimate may put a neighbour a little too low, so this many more are scored exactly. */
	extraCandidates: 4,
	/** In a KB of five notes every shared word looks common. Counting some notes that share nothing evens that out. */
	unseenNotes: 20,
	/** A longer code span is a command or a dump, and not a name. */
	maxWordsOfIdentifier: 12,
	/** Two notes are near in meaning when each is among this many nearest of the other. */
	nearestByMeaning: 2,
	/** In characters. The embedding model reads only the first few hundred words. */
	embeddedLength: 1500,
} as const;

/** Which pairs of notes are compared. */
export const pairing = {
	/** Up to this many notes, it is affordable to look further than the shortlist will show. */
	maxNotesOfSmallKb: 1000,
	/** Every near note is compared, however unlike. */
	smallKb: {neighbours: 14, minSimilarity: 0},
	/** Only what is plainly alike is compared. */
	largeKb: {neighbours: 4, minSimilarity: 0.25},
	/** Comparing is the longest work of a pass, and Ctrl+C must be heard during it. */
	pairsBetweenPauses: 100,
	/** In a KB with little to find, the search for pairs worth a look would read them all. */
	maxPairsToSearch: 100,
	/** Where only the first pairs are wanted, each batch is this share of those read so far. */
	batchGrowth: 0.25,
} as const;

/** Which claims of two notes are worth aligning. */
export const claimSearch = {
	/** With more pairs of claims, two notes are documents, in which some sentences look alike by chance. */
	maxClaimPairs: 400,
	/** The share of the shorter claim's terms that the other must have. */
	minShare: 0.4,
	/** The same between documents, where chance likenesses are common. */
	minShareInDocuments: 0.6,
	/** One shared term is enough between claims with so few terms together. */
	maxTermsForOneShared: 5,
	/** Long names leave a sentence of up to this many terms little to share, so there a name counts once. */
	maxTermsWithNames: 9,
	/** Two such sentences may differ in a value each, and in one word more. */
	maxUnsharedEntities: 3,
	/** Among so few claims, a scan is cheaper than an index. */
	maxClaimsWithoutIndex: 12,
	/** A term in more claims of one note singles none of them out. */
	maxClaimsPerTerm: 60,
	/** Aligning is costly, so only the closest claims get it. */
	maxCandidates: 3,
} as const;

/** When two claims speak of the same thing. */
export const claimMatching = {
	/** Longer than any sentence. Aligning a pasted log against another would cost their product. */
	maxTokens: 150,
	/** One shared term is chance, unless the claims have hardly any other. */
	minShared: 2,
	/** Claims that share one term may have a value each beside it, as "deploy to ECS" has. */
	maxUnsharedIfTerse: 2,
	/** The share of the shorter claim's terms that the other must have. */
	minOverlap: 0.5,
	/** Failing that, the claims differ mainly in values: this many plain words for each shared term. */
	maxOwnWordsPerShared: 0.5,
	/** One clause must share more than a whole sentence, since there are more clauses to match by chance. */
	minSharedInClause: 3,
	/** Sentences this close that are both true as wholes are not searched for contradicting clauses. */
	minClosenessIfBothTrue: 0.6,
	/** A claim this close to one that names an environment is its general form. */
	minClosenessOfNarrowerCopy: 0.75,
	/** In Chinese and Japanese, a comma after more words than this ends a clause. */
	maxCjkWordsInPhrase: 3,
	/** A claim with more semicolons and dashes is a list, whose parts are no sentences. */
	maxBreaksInSentence: 7,
	/** The first letters tell environments apart, and make "prod" and "production" one. */
	environmentPrefixLength: 3,
	/** A larger number is no day of a month, and so is a value of its own. */
	maxDayOfMonth: 31,
} as const;

/** How two matching claims differ. */
export const contrasts = {
	/** A value has no more terms. A longer difference is a rewording. */
	maxValueTerms: 3,
	/** Reworded claims that overlap this much are still checked for a changed "must" or "may". */
	minOverlapForModals: 0.75,
	/** Signs and qualifiers are compared only where the terms nearly agree: unshared terms for each shared one. */
	maxUnsharedForSigns: 0.5,
	/** Two numbers conflict only where this share of the other terms is the same. */
	minTopicShareForNumbers: 0.55,
	/** Two antonyms conflict only where the rest nearly agrees: unshared terms for each shared one. */
	maxUnsharedForOpposites: 0.75,
	/** From this many shared terms on, a denial may have one term of its own. */
	minSharedForLooseDenial: 3,
	/** The assertion may then have this many of its own. */
	maxOwnTermsOfAssertion: 1,
	/** A negation in this opening share of a clause falls on its verb. */
	verbPosition: 0.5,
	/** A verb governs a value from no further back, in terms. */
	maxVerbDistance: 2,
	/** Two roles need two terms to change places. */
	minSharedForSwap: 2,
	/** With more words added, a new order is a rewording. */
	maxUnsharedForSwap: 2,
	/** The lengths, in tokens, of the phrases that are tried for having changed places. */
	swappedPhraseLengths: [1, 2, 3],
	/** Long enough for the name of an institution. */
	maxNameTokens: 10,
	/** A name has few words in lower case, as "van" and "der" are. */
	maxLowerCaseInName: 3,
	/** Where the verb comes last, no word marks a value, so the rest must share this many terms. */
	minSharedIfUnmarked: 4,
	/** "Uses X" with this many shared terms has said what for. */
	minSharedForPurpose: 3,
	/** Two values in plain words have no more terms together. Longer ones are two descriptions. */
	maxPlainValueTerms: 3,
	/** The same after "is", which marks a value more surely. */
	maxPlainValueTermsAfterIs: 4,
	/** Claims that are worded differently need this many shared terms to be about one thing. */
	minSharedIfReworded: 3,
	/** One of them must add little beside its value: unshared terms for each shared one. */
	maxUnsharedIfReworded: 1 / 3,
} as const;

/** When a contradiction between two claims is a conflict between their notes. */
export const conflicts = {
	/** A shorter word starts too many others to be taken for their short form. */
	minLettersOfShortForm: 4,
	/** Postgres is PostgreSQL, and Java is not JavaScript. */
	maxLettersCut: 3,
	/** A note of at most this many terms states one fact, so that even a reworded rival is about that fact. */
	maxTermsOfOneFact: 60,
	/** A note of more terms is a document, in which some sentence looks like a rival by chance. */
	maxTermsOfShortNote: 160,
	/** Beyond notes of one fact, this share of the two sentences must be the same. */
	minSameWords: 0.75,
	/** One shared term is chance, unless it is all that both notes are about. */
	minShared: 2,
	/** It is all that they are about in headlines of so few entities. */
	maxEntitiesOfTerseHeadline: 3,
	/** The longer two notes are, the likelier that a few words match by chance. */
	minSharedInDocuments: 4,
	/** So between documents the claims must be nearly the same. */
	minClosenessInDocuments: 0.75,
	/** A denial there must be the same sentence, since documents are full of exceptions. */
	minClosenessOfDenialInDocuments: 0.95,
	/** Claims that share this many terms name their subject themselves, whatever their headings say. */
	minSharedAcrossHeadings: 4,
	/** A fact may have changed twice. A sentence that recurs with more values is a form that gets filled in. */
	maxValuesOfOneFact: 3,
	/** A longer sentence is not searched for a retirement: each of its names would cost a search. */
	maxTokensOfRetirement: 59,
} as const;

/** Conflicts between notes in which no two sentences line up. */
export const rewordedConflicts = {
	/** Less similar notes are not on one subject. */
	minSimilarity: 0.25,
	/** A description is terse, so fewer shared terms say too little. */
	minSharedWithDescription: 3,
	/** A headline with more terms says several things, and a rival to one of them proves little. */
	maxHeadlineTerms: 10,
	/** One term does not name a subject. */
	minSubjectTerms: 2,
	/** The share of the headline's subject that the other note must mention. */
	minSubjectShareInNote: 0.5,
	/** The share that the rival sentence itself must mention. */
	minSubjectShareInSentence: 0.4,
	/** A word with "is" this few tokens after it belongs to the subject. */
	maxDistanceToVerb: 2,
} as const;

/** When two notes that read alike are about different things. */
export const subjects = {
	/** Two notes with this many headings and labels in common were filled in from one form. */
	minTemplateLabels: 2,
	/** A subject stands in a sentence's first tokens. */
	openingTokens: 2,
	/** With "is" further in, the first word is not the whole subject. */
	maxVerbPosition: 4,
	/** Parallel captions differ in a name, which has no more words. */
	maxWordsOfSubject: 2,
	/** A caption of no more terms is a name, and not a summary. */
	maxTermsOfName: 3,
	/** A caption with this many of the body's terms sums the body up. */
	minSharedOfSummary: 2,
	/** Lines this close follow one pattern. */
	minClosenessOfSiblings: 0.5,
	/** Headlines must be closer where only other lines tell the notes apart. */
	minClosenessOfSiblingHeadlines: 0.6,
	/** Headlines that may exclude each other share a subject and a verb. */
	minSharedOfExclusiveHeadlines: 2,
} as const;

/** When one note calls finished what another calls open. */
export const finishedWork = {
	/** Below this, a ticket that two notes both mention is beside the point of each. */
	minSimilarity: 0.15,
	/** Enough for any real note. It bounds the work on two very long ones. */
	maxStatusClaims: 200,
	/** Without a ticket, one shared term does not name a piece of work. */
	minShared: 2,
	/** The share of the longer sentence's terms that the other must have. */
	minShare: 0.55,
	/** Among sentences on one ticket, each shared term only breaks a tie. */
	tieBreakPerTerm: 0.01,
} as const;

/** When two notes are duplicates, and how far a merge is trusted. */
export const merging = {
	/** With more overlap, one note mostly repeats the other. */
	highOverlap: 0.6,
	/** Below this, only overlap or meaning makes two notes worth a look. */
	minSimilarity: 0.3,
	/** With fewer shared terms, a high overlap comes of a very short note. */
	minShared: 3,
	/** A note that is more times the other's size is about more than it. */
	maxSizeRatio: 3,
	/** A note with more terms is a document, and two documents share many words without being one. */
	maxTermsOfFact: 80,
	/** Less similar documents are duplicates only if one has nearly all the words of the other. */
	minSimilarityOfOverlappingDocuments: 0.45,
	/** Below this, a document that holds all of another is dozens of times as long. */
	minSimilarityOfContainedDocument: 0.15,
	/** Claims this close that contradict each other stop a merge. */
	minClosenessOfContradiction: 0.5,
	/** Claims that merely differ must be closer to stop it. */
	minClosenessOfDifference: 0.55,
	/** Descriptions this close that differ head two notes. */
	minClosenessOfDescriptions: 0.6,
	/** Two versions of one long document are offered, although a few lines differ. */
	versions: {overlapAbove: 0.85, coveredClaimsAbove: 12},
	/** Two names in common are most of a very short note, so a likely merge needs either of these. */
	substantial: {minShared: 4, minCloseness: 0.65},
	/** For a likely merge of two documents, this share of the claims of one must be that close to claims of the other. */
	minShareOfClaimsInDocuments: 0.5,
	/** A reworded fact keeps this share of its terms. */
	minShareIfReworded: 0.4,
	/** It also meets one of these: many shared terms, or fewer that are most of it. */
	rewordings: [
		{minShared: 7, minOverlap: 0, minSimilarity: 0.42},
		{minShared: 4, minOverlap: 0.6, minSimilarity: 0.35},
	],
	/** Notes that are merely alike are offered unticked. Documents must be more so. */
	alike: {minShared: 5, minSimilarity: 0.38, minSimilarityOfDocuments: 0.55},
	/** Notes on one subject are near in meaning through their words. A paraphrase is nearer than its words explain. */
	minMeaningBeyondWords: 0.27,
	/** For a safe merge, all claims this close must agree. */
	minClosenessToAgree: 0.5,
	/** For a safe merge, no claims this close may differ. */
	minClosenessToDiffer: 0.4,
	/** With this many differing words, a claim is another sentence for the same thing, and not one changed word. */
	minWordsOfRewording: 5,
	/** Claims this close, each with a name or number of its own, are one sentence with another value. */
	minClosenessOfChangedValue: 0.6,
	/** For one changed plain word, they must be closer. */
	minClosenessOfChangedWord: 0.85,
	/** Longer sentences are pasted logs, and leaving out each of their words would cost their square. */
	maxWordsToLeaveOut: 120,
} as const;

/** Hints that one note has made the other stale. */
export const staleness = {
	/** Bounds the work on two long notes. */
	maxStatements: 40,
	/** Added to each sentence's count of terms, so that two short ones do not match strongly by one word. */
	lengthSmoothing: 4,
	/** A remark that something is unfinished goes stale less surely than a note's subject. */
	provisionalWeight: 0.6,
	/** What a shared ticket adds to a hint's strength. */
	ticketWeight: 0.2,
	/** The sentences of a weaker hint are worse evidence than the closest claims. */
	minStrengthToQuote: 0.25,
} as const;

/** Which sentences of a forgotten note are recognised if they come back. */
export const forgetting = {
	/** A shorter sentence is too common to stand for a fact. */
	minTermsOfFact: 2,
} as const;

/** The order of the shortlist, which is a logistic sum. */
export const ranking = {
	/** Similarity counts by its logarithm, so the order holds in KBs whose notes are all alike or all apart. */
	logSimilarityWeight: 2.5,
	/** Keeps that logarithm finite. */
	minSimilarity: 0.01,
	/** Cosines between embeddings run higher than those between words. */
	meaningScale: 0.5,
	/** What each sign that a pair needs attention adds. */
	signWeights: {staleness: 4, nameLikeness: 2.5, announcedChange: 0.8, link: 0.7, sameType: 0.5},
	/** Entries have no names or dates to go by, and in so few words one shared term makes a high cosine. */
	entryWeights: {logSharedTerms: 1.5, twoFacts: -4},
	/** What a duplicate adds, by its trust. */
	mergeWeights: {safe: 2, likely: 1, optional: 0},
	/** What a conflict adds, raised or only suspected. */
	conflictWeight: 2,
	/** Shifts every score alike, and so changes no order. */
	bias: -1,
	/** In choosing the claims to quote, more shared terms make no better evidence. */
	maxSharedToQuote: 8,
	/** Claims that differ are better evidence than claims that agree. */
	contrastWeightToQuote: 1.5,
} as const;

/** Merging the entries of a memory that is one file. */
export const entries = {
	/** How far above an entry the line that opens its record may stand. */
	maxLinesOfRecord: 4,
	/** Further into a line, "a" brings in a detail and not what the line is about. */
	maxWordsBeforeNewThing: 6,
	/** Two lines are built alike if they share this much of their first words. */
	minShareOfParallelLines: 0.5,
	maxWordsOfParallelLine: 12,
	/** A join is ticked only above this share of the smaller entry's words. */
	minOverlapIfTicked: 0.6,
	/** Where two cannot be joined, one would go, so they must be this alike, and near in size. */
	minSimilarityToDrop: 0.5,
	maxSizeRatioToDrop: 2,
	/** The same words under this many headings are a formula. */
	minHeadingsOfFormula: 3,
} as const;
