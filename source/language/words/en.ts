import type {Grammar} from './grammar.ts';

export const grammar: Grammar = {
	negation: 'not, no, never, none, neither, nor, cannot, nobody, nothing, without, avoid, dont, instead, rather',
	must: 'must, shall',
	should: 'should, ought',
	may: 'can, may, might, could',
	only: 'only, solely, exclusively',
	always: 'always, all, every, each, any',
	if: 'if, unless, when, whenever, except, until',
	or: 'or, either',
	was: 'was, were, had, did',
	will: 'will, would',
	also: 'also, too, another, additionally',
	is: 'is, are, am, be, been, being',
	the: 'the, our, my, your',
	a: 'a, an',
	for: 'for',
	from: 'from',
	to: 'to, into, onto',
	by: 'by, than',
	in: 'in, on, at, with, through, via, under',
	use: 'use, uses, using',
	and: 'and',
	because: 'because, since, so, but, although, though, which, whereas, therefore',
	it: 'it, its, they, them, their, this, that, these, those, such, he, she, his, her',
	other: `
		i, we, you, me, us, of, as, do, does, has, have, having, there, here, then, who, whom, whose, what, where, how,
		why, just, very, really, please, itself, about`,
};

// Parts that several lists or entries share.
const applicationLabel = 'How to apply';
const done = 'done, completed?';
const delivered = 'fixed, resolved, closed, merged, shipped, implemented';
const obsolete = 'obsolete, deprecated, superseded';
const outdated = `${obsolete.replaceAll(', ', '|')}|outdated`;
const weekdays = 'Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday';
const period = `(?:week(?:end)?|fortnight|month|quarter|year|sprint|spring|summer|autumn|winter|${weekdays.replaceAll(', ', '|')})`;
const count = String.raw`(?:\d{1,3}|an?|a few|a couple of|several|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|twenty|thirty)`;
const span = `${count} (?:day|week|fortnight|month|year)s?`;
const underWay = String.raw`(?:\p{L}+ing|stuck|blocked|halfway)\b`;

/** English has every list, and so defines them. `word-lists.ts` says how one is written. */
export const lists = {
	// Word forms

	/** Forms that the stemmer cannot reduce, each with its base form. */
	irregularForms: `
		built → build, kept → keep, written → write, wrote → write, ran → run, sent → send, made → make, held → hold,
		taken → take, took → take, given → give, gave → give, shown → show, paid → pay, goes → go, went → go, got → get,
		chose → choose, chosen → choose, found → find, lost → lose, forbidden → forbid, hidden → hide, used → use,
		prod → production`,
	/** What is left of a verb before "n't", each with the verb. */
	contractedVerbs: 'ca → can, wo → will, sha → shall',
	/** Endings after an apostrophe that add nothing to a claim. */
	contractedEndings: 's, re, ve, d, m',
	/** In order from zero. */
	numberWords: 'zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve',
	/** Names when written just so: "plan A", "in May", "the US", "ask IT". */
	namesLikeFunctionWords: 'A, May, Will, US, IT, AM, WHO',
	/** A full stop after one of these ends no sentence. */
	abbreviations: 'vs, cf, ca, approx, incl, excl, no, fig, mr, mrs, ms, dr, prof, st, inc, ltd, ex, etc',
	/** Tags whose last letter is no plural ending. */
	singularsWithS: 'https, news, windows, canvas',
	/** How a field may say true. */
	yes: 'true, yes, y, on, 1, x',
	/** How a field may say false. */
	no: 'false, no, n, off, 0',

	// Meaning

	/** Each entry is a group of words that mean the same. */
	synonyms: `
		short brief concise terse, big large, small little, delete remove erase, start begin, finish end complete,
		need require, want like prefer wish, check verify, store keep save, live reside locate, run execute, make create,
		get fetch retrieve, put place, answer reply response, fix repair, error failure, change modify edit alter,
		before prior, quick fast, repo repository, config configuration, docs documentation, db database,
		app application, folder directory, ask request, show display, choose pick select, max maximum, min minimum,
		test testing`,
	/** The words on one side of a slash mean the same, and exclude those on the other. */
	opposites: `
		enable activate on / disable deactivate off,
		allow permit accept approve grant / forbid deny reject block prohibit refuse ban disallow,
		require mandatory compulsory / optional, before / after, first / last, true / false, yes / no, open / close,
		public / private, include / exclude, ascending / descending, oldest / newest latest, earliest / latest,
		minimum min least / maximum max most, increase raise / decrease reduce lower, more / less fewer, high / low,
		higher / lower, above / below, up / down, left / right, top / bottom, start / stop, add / remove,
		keep retain / delete discard drop, show visible / hide hidden, pass succeed / fail,
		manual manually / automatic automatically, sync synchronous synchronously / async asynchronous asynchronously,
		internal / external, inside / outside, local locally / remote remotely, light / dark, tabs / spaces,
		uppercase / lowercase, short brief concise terse / long detailed verbose, fast / slow, early / late,
		strict / lenient loose, eager eagerly / lazy lazily, like love enjoy / dislike hate, formal / casual,
		free / paid, online / offline, single / double, singular / plural, morning / afternoon evening,
		daily / weekly monthly, weekly / monthly, client / server, read / write, gross / net,
		fixed works working / broken, present / absent missing`,
	/** Ordinary words that reverse or weaken a sentence: "turn off caching", "almost fixed". */
	hedges: `
		off, out, non, stop(?:s|ped)?, disabled?, former(?:ly)?, previous(?:ly)?, once, used, rarely, seldom, hardly,
		almost, nearly, partly, partially, some, maybe, perhaps, probably, thinks?, plan(?:s|ned)?, wrong(?:ly)?, false,
		myth, deprecated, obsolete, rejected, forbidden, banned, optional, fail(?:s|ed)?, refuse[sd]?`,
	/** Words that set a limit or an order. */
	bounds: 'before, after, above, below, under, over, least, most, first, last',
	/** Words that say who acts: "I review it" is not "you review it". */
	personalPronouns: 'i, you, he, she, my, your, his, her, me',
	/** A sentence that opens with one of these is about the owner, or about no one thing. */
	generalSubjects: 'we, i, you, our, my, users?, there',
	/** Openings whose pronoun stands for nothing said before. */
	dummySubjects: 'there is, this (?:project|repo(?:sitory)?|codebase|workspace|machine|computer|laptop)',
	/** A text that opens with one of these names a topic, and gives no answer. */
	questionWords: 'how, what, where, when, who, which, why, whether',

	// Negation

	/** These stand between a negation and the word that it governs: "no longer runs". */
	negationAdverbs: 'longer, more, yet, ever',
	/** A denial may have these, or its assertion, and still be the plain opposite. */
	negationFillers: 'longer, anymore, more, ever, now, still, currently, one, some, someone, somebody, anyone',
	/** Negations that govern only the next word, and not the verb. */
	contrastingNegations: 'without, instead, rather',
	/** A denial that opens with one of these says that no such thing exists. */
	existenceDenials: 'there, nobody, no, none',

	// Scope and values

	/** Where a statement holds. Two statements about different ones are both true. */
	environments: 'staging, stage, prod, production, dev, development, sandbox, preview, qa, local, locally',
	/** What a statement holds for. Two statements about different ones are both true. */
	platforms: `
		ios, android, windows, linux, macos, mac, mobile, desktop, frontend, backend, arm64, amd64, chrome, firefox,
		safari`,
	/** A number after one of these is a place in a series, not a value. */
	seriesLabels: `
		sprint, round, phase, iteration, week, day, step, part, chapter, episode, batch, wave, attempt, session,
		milestone, stage, tier, quarter, season, lesson, case, experiment, trial, issue, ticket, pr, incident`,
	/** Words that bind a number to its meaning. */
	units: `
		ms, millisecond, second, sec, minute, min, hour, day, week, month, year, byte, kb, mb, gb, tb, kib, mib, gib,
		percent, px, character, line, mm, cm, km, kg, gram, mg, ml, litre, liter`,
	/** Units of time, each with its length in seconds. */
	secondsInUnits: `
		ms → 0.001, millisecond → 0.001, s → 1, sec → 1, second → 1, min → 60, minute → 60, h → 3600, hour → 3600,
		day → 86400, week → 604800`,
	/** Beside the prepositions, the words that a value follows. */
	valueMarkers: 'as, prefers?, called, named',
	/** What follows one is the lesser of two choices. */
	comparisons: 'over, than',
	/** Verbs whose object is one among many: speaking Dutch does not rule out speaking Italian. */
	manyValuedVerbs: `
		speak, know, like, love, enjoy, support, accept, offer, contain, include, consume, subscribe, listen, handle,
		provide, allow, depend, integrate, import, export, emit, publish, play, visit, attend, learn, study, own, see,
		member, allergic, interested, familiar, compatible, available, contribute, belong, link, apply, mention`,
	/** Verbs that are many-valued before one preposition: one works at one firm, and with many people. */
	manyValuedPhrasalVerbs: `
		work with, meet with, collaborate with, partner with, compete with, trade with, friend with, ship to, sell to,
		deliver to, travel to, fly to, talk to, flow through, pass through, appear in, star in, act in, invest in,
		participate in, operate in, sell in, sold in, fluent in`,
	/** Verbs whose subject is the only one: if one team owns a service, another does not. */
	exclusiveVerbs: 'own, lead, head, maintain, manage, chair',
	/** What happens to a thing only once, so that two accounts of it cannot both be true. */
	originVerbs: `
		born, died, buried, founded, established, invented, discovered, created, written, wrote, authored, composed,
		painted, directed, designed, developed, built, produced, performed, originated, educated, named`,
	/** Nouns that have one value: a citizen of Peru, the capital of Peru. */
	singleValuedNouns: 'citizen, native, resident, capital, position, spouse, wife, husband',

	// Titles, headings and labels

	/** The two labels that every rule has. */
	ruleLabels: `Why, ${applicationLabel}`,
	/** The label that marks a note as feedback. */
	applicationLabel,
	/** Beside the labels of a rule, the headings that could stand over anything. */
	genericHeadings: 'overview, summary, details, notes?, context, background',
	/** Headings that name a side of one subject. */
	facetHeadings: `
		why, how, what, when, where, who, overview, summary, context, background, details?, notes?, problem, symptoms?,
		(?:root )?cause, fix, solution, workaround, steps?, usage, setup, install(?:ation)?, examples?, results?, status,
		goals?, plan, next, before, after, pros, cons, decision, rationale, consequences, options?, alternatives,
		references?, links, related, see also, rules?, caveats?, gotchas?, verification, prerequisites, troubleshooting,
		ingredients, method, instructions, phase, part, exceptions?`,
	/** Headings of an index that say nothing about their entries. */
	catchAllHeadings: `
		memory, memories, index, notes, entries, general, misc(?:ellaneous)?, others?, stuff, unsorted`,
	/** Words of a heading that say only that something was captured. */
	inboxHeadings: 'inbox, captures?, captured, notes?, remember, misc',
	/** What opens a line that only leads to other notes. */
	pointerLabels: 'Related, See also',
	/** In a title or file name, the word after one of these says which. */
	categoryNouns: `
		service, component, module, package, app, repo, job, server, host, device, site, region, store, shop, branch,
		office, room, client, customer, vendor, supplier, person, patient, product, plan, agent`,
	/** Words of a title or file name that tell one page from another, and name no subject. */
	pageWords: `
		old, older, new, newer, first, second, third, current, previous, latest, earlier, later, original, update,
		revised, copy, draft, final, note, fact, memory, entry, item, claim, doc, page, info, overview, summary, detail,
		general, misc, readme, index, setup, config, guide, project, feedback, reference, tech, user, team`,
	/** Words of a title that call a note a collection of unrelated things. */
	mixedBagWords: `
		misc, miscellaneous, various, assorted, mixed, random, several, unrelated, multiple, sundry, odds, things, stuff,
		grab, dump`,
	/** Words of a title that name no subject. */
	vagueTitleWords: `
		notes, facts, info, general, tips, learned, ends, bag, collected, other, topics, distinct, separate, different,
		few`,
	/** Words of a title that say that the note's sentences do not hold. */
	disclaimers: `
		against, anti, rejected, declined, abandoned, dropped, deprecated, obsolete, outdated, superseded, archived?,
		former, old, wrong, false, bad, failed, forbidden, mistakes?, myths?, ideas?, proposals?, proposed, drafts?,
		wish(?:es|list)?, maybe, someday`,
	/** Words of a title that call a note a plan. */
	planTitles: 'plan, todo, checklist, roadmap, tasks',
	/** Types and folders whose notes are logs. */
	logNames: `
		(?:work|dev|change|session|daily|meeting)[ _-]?(?:logs?|notes), logs?, sessions?, journals?, diary, daily,
		episodes?, episodic, stand-?ups, meetings, minutes, retros, handoffs?, rollout_summaries`,
	/** What opens a sentence that corrects an earlier one. */
	correctionLabels: 'update[ds]?, correction, edit, actually, later, as of, now',
	/** Words that a correction has only because it is one. */
	correctionAdverbs: 'now, actually',
	/** Adverbs that only say that a fact holds at the time of speaking, and so are no part of it. */
	presentAdverbs: `
		now, today, nowadays, currently, presently, lately, recently, henceforth, again, anymore, already, still, actually`,
	/** What opens a sentence that gives the status of a whole note. */
	statusLabels: 'update, status, resolved, fixed',

	// Open and finished work

	/** Words that call work finished. */
	finished: `${done}, ${delivered}, finished, landed`,
	/** The statuses of a plan that is finished. */
	finishedStatuses: `${done}, finished`,
	/** Words that tell of any change. They only rank pairs of notes. */
	changes: `
		${done}, ${delivered}, removed, deleted, replaced, moved, migrated, supersede[sd], no longer, now, refuted,
		correct(?:ed|ion), wrong, reverted, dropped, decided, decision`,
	/** Verbs of work done. Those of a lasting change, such as "moved" and "switched", tell a fact. */
	pastWorkVerbs: `
		fixed, worked, looked, refactored, reviewed, debugged, investigated, finished, completed, started, continued,
		pushed, merged, committed, rebased, ran, reran, spent, tried, tested, cleaned, opened, closed, wrote,
		implemented, added, updated, paired, met, attended, discussed, did, helped`,
	/** Phrases that call work unfinished. */
	unfinished: String.raw`
		not (?:yet )?(?:been )?(?:done|fixed|merged|shipped|started|implemented|resolved|closed|supported|verified),
		(?:not|\w+n['’]t)\b[^.;]{0,40}\byet, still (?:open|pending|broken|blocked|failing|needs?|to do|missing),
		remains? open, is open, (?:is|are|currently|status:?\W*) (?:broken|blocked|pending|unresolved|planned|in progress),
		blocked (?:on|by), in progress, to-?do, wip, (?<!without )waiting (?:on|for), plan(?:ned|s)? to, next steps?, unfixed`,
	/** Words that hint that a statement may not last. They only rank pairs of notes. */
	provisional: String.raw`
		open, unfixed, unresolved, deferred, pending, still, yet, until, follow-?ups?, remain\w*, to-?do, planned,
		blocked, proposed, for now, currently`,
	/** After one of these, work is no longer called unfinished. */
	pastMarkers: 'previously, formerly, originally, used to, was, were, had been',
	/** After one of these, work is not yet called finished. */
	conditions: 'if, when, once, until, before, after, unless, will, must, should, to be, needs?, not, never',
	/** Past forms without "-ed" that open a report of work: "Wrote the tests". */
	irregularReportVerbs: 'wrote, ran, made, built, sent, found, took',

	// Replaced notes

	/** The statuses of a note that is history. */
	obsoleteStatuses: obsolete,
	/** How a sentence opens that calls its own note obsolete. */
	obsoleteNotices: String.raw`
		(?:${outdated}|no longer (?:relevant|applies))\s*(?:[:!.*\]—–(-]|by\b|as of\b|$),
		this (?:note|memory|document|plan|page) (?:is|has been) (?:now )?(?:${outdated}|no longer)`,
	/** What stands before a link to the note that replaces this one. */
	replacedBy: '(?:superseded|replaced|obsoleted)[ _-]by, obsolete[,:;] see',
	/** What stands before a link to the note that this one replaces. */
	replaces: 'supersedes, replaces, obsoletes',
	/** Before either, these say that nothing has been replaced. */
	replacementDenials: 'not, never, be',
	/** Before the verb, these say that only some of a note is replaced. */
	partialAdverbs: 'partly, partially, in part, mostly, largely',
	/** After the link, these say that only some of a note is replaced. */
	partialScopes: 'for, regarding, where, in part, only, partly, partially, on the, section, step, §',
	/** Near one of these, a path or symbol that has gone is named on purpose. */
	pathChanges: String.raw`
		delet(?:ed|ion), remov(?:ed|al), renamed?, moved, replace[ds], dropped, retired, eliminated, superseded, gone,
		split into, merged into, formerly, former, previously, originally, old, used to, no longer, was, were,
		(?:does|do)(?: not|n['’]t) exist, has no, there is no, e\.g, example, create`,
	/** In a title or heading, these say that what stands under it is over. */
	settledHeadings: `
		resolved, fixed, removed, deleted, renamed, retired, eliminated, obsolete, superseded, historical, changelog`,
	/** After its number, these say that a pull request or an issue has not ended. */
	openStatuses:
		'open, pending(?: review| merge)?, awaiting (?:review|merge|approval), in review, not (?:yet )?merged(?: yet)?, unmerged',

	// Retired tools and services

	/** Phrases that say that the name at `§` is no longer in use. `scope` is what stopped using it. */
	retirements: String.raw`
		\b(?:moved|migrated|switched|finished (?:moving|migrating))(?<scope>(?: \S+){0,4}?) (?:off(?: of)?|away from) §,
		\b(?:moved|migrated|switched)(?<scope>(?: \S+){0,4}?) from §,
		\bnot use § any ?(?:more|longer)\b,
		\b(?:no longer (?:uses?|runs? on|rel(?:y|ies) on)|(?:stopped|quit) using|gave up(?: on)?|got rid of) §,
		(?<=^(?:we|i)(?: \S+){0,2} )(?:replaced|dropped|retired|abandoned|ditched|decommissioned|uninstalled|cancell?ed|shut down|(?:switched|turned) off) §,
		\b(?:switched|turned|shut) § (?:off|down)\b,
		^§ (?:was|were|(?:has|have) been)(?: \S+ly)? (?:removed|deleted|dropped|replaced|uninstalled|cancell?ed|abandoned|shut down|(?:switched|turned) off)\b,
		^§ (?:is|are|was|were|(?:has|have) been)(?: now| \S+ly)? (?:retired|decommissioned|discontinued|gone|sunset|no longer (?:used|in use))\b`,
	/** Each of those phrases holds one of these, so a sentence with none needs no search. */
	retirementHints: String.raw`
		mov, migrat, switch, longer, any\W*more, stopped, quit, gave, rid\b, replaced, dropped, retired, abandoned, ditched,
		decommissioned, uninstalled, cancel, shut, turned, deleted, discontinued, gone, sunset`,
	/** Words that say who gave a thing up, when or how fully, and not what for. */
	retirementFillers: `
		team, project, company, user, everything, finish, finally, fully, completely, entirely, good, now, recently,
		already, last, ago, today, yesterday, week, month, year, quarter, spring, summer, autumn, fall, winter, early,
		late, earlier, anymore, altogether, ${weekdays}`,
	/** After a product's name these still mean the product. */
	productNouns: 'box, server, instance, cluster, account, subscription, dependency, package, library, service',
	/** After one of these a name may be a place. */
	placePrepositions: 'in, at, to, from',
	/** Beside "for" and "from", the words that say what a thing was given up for. */
	purposePrepositions: 'in, on, as',

	// Dates

	/** The names in full. */
	months: 'January, February, March, April, May, June, July, August, September, October, November, December',
	/** How each name starts, without accents and in order from January. For reading a date. */
	monthStems: 'jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec',
	/** The first three letters of each name, as written. For spotting a date. */
	monthAbbreviations: 'Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec',
	/** The names in full. */
	weekdays,
	/** The names without their "day". */
	shortWeekdays: 'mon, tues?, wed(?:nes)?, thu(?:rs)?, fri, sat(?:ur)?, sun',
	/** What may stand before the date that opens an entry of a log. */
	dateLabels: 'on, date, day, session, log, entry, [a-z]{3,6}day',
	/** What stands before a date by which something must happen. */
	deadlines: 'due, deadline, by, until, before, expires?, no later than, scheduled for, target date',
	/** Before a deadline, these make the sentence an account of what happened. */
	pastDeadlineVerbs: 'was, were, had, said, did',
	/** Phrases that name a day by its distance from the day of writing. */
	relativeDates: `
		yesterday, tomorrow, tonight, (?:later|earlier) today, this (?:morning|afternoon|evening), last night,
		(?<!(?:the|every|each|its|their|a) )(?:last|next|this(?: coming)?) ${period}, the (?:coming ${period}|week after next),
		${span} (?:ago|from (?:now|today)), in ${span}['’] time, by (?:the )?end of (?:the )?(?:week|month)(?= *[.,;]|$)`,
	/** Phrases that name either a day ahead or a duration. */
	timeSpans: `in (?:about )?${span}`,
	/** Before such a phrase, these make it a duration: "it was built in ten days". */
	durationCues: String.raw`
		was, were, took, built, wrote, made, did, can, typically, normally, after, once, times, twice,
		(?:finish|complete|heal|ripen|grow|cure)\p{L}{0,2}, done, dries`,
	/** After such a phrase, these make it a duration. */
	durationPrepositions: 'of, after, from',
	/** Before such a phrase, these make it a day ahead. */
	futureCues: 'will, due, going to, scheduled, planned, booked, expected',
	/** A sentence with one of these speaks of whatever day it is applied on. */
	habits: 'every, each, always, never, whenever, usually, daily, weekly, nightly',

	// Rules and passages

	/** Words of an order. Narrower than the grammar, whose "not" and "all" mostly describe. */
	standingOrders: String.raw`
		never, always, must(?:n't)?, shall, should(?:n't)?, ought, (?:do|may)\s+not, don'?t, avoid, forbidden,
		prohibited, not (?:allowed|permitted), under no`,
	/** Beside modals and conditions, the words that make an inbox item a rule. */
	ruleWords: 'always, never, because',
	/** How a sentence about the owner opens. */
	userFacts: '(?:the )?user (?:is|prefers|likes|dislikes|wants|works|speaks), i (?:prefer|like|dislike)',
	/** A paragraph that opens with one of these needs the one before it. */
	connectives: `
		except, unless, otherwise, else, instead, however, then, next, afterwards, finally, first, second, third, lastly,
		again, likewise, same, yes, here, both, neither, either, hence, thus, still, yet, ditto, e.g, i.e`,
	/** A line that opens with one of these and a colon adds to the one before it. */
	afterthoughtLabels:
		'a, answer, reason, cause, fix, solution, result, example, exception, caveat, correction, update, edit',
	/** Wherever they stand, these qualify what was said before. */
	backReferences: 'exceptions?, exempt(?:ed)?, the same (?:goes|applies|holds), though[.!]?$, as well[.!]?$',
	/** These make a sentence speak of all that follows it. */
	forwardReferences: 'following, follows, below, from here on',
	/** Words that point at another part of the same note. */
	crossReferences: 'above, below',

	// Text that states no fact

	/** Whole sentences that say nothing. */
	fillerSentences: `
		(?:i )?hope (?:this|that) helps, let me know if you have (?:any )?(?:other |more )?questions,
		let me know if you need anything(?: else)?, let me know if anything is unclear,
		(?:please )?keep (?:this|that) in mind, (?:that'?s|that is) (?:all|it)(?: for now)?,
		(?:this|that) is (?:just )?(?:good|important|useful) to (?:know|remember|note), (?:just )?fyi,
		thanks(?: for reading)?, good luck, happy coding, anyway, (?:this is )?just a (?:quick )?note`,
	/** Openings that say nothing, before a comma. */
	fillerAsides: `
		basically, obviously, of course, needless to say, as you know, as we all know,
		as (?:previously |already )?(?:mentioned|noted|discussed)(?: above| before| earlier| previously)?,
		for what it'?s worth, just so you know, to be honest, fyi`,
	/** Openings that say nothing, before "that". */
	fillerClauses: `
		it(?: is|'s) (?:worth (?:noting|mentioning)|important to (?:note|remember)), it should be noted, please note,
		(?:please )?keep in mind`,
	/** A sentence made only of these is small talk. */
	chatter: String.raw`
		lol, ok(?:ay)?, hmm+, yes, yep, cool, great, nice, thanks?(?: you)?, thx, hi, hello, hey, bye,
		good (?:morning|night), test(?:ing)?, asdf\w*, never ?mind, ignore this, done, got it, sounds good, lunch`,
	/** A sentence that opens with one of these is small talk, whatever follows. */
	awayMessages: String.raw`brb, afk, be right back, back in \d, remind me in \d`,
	/** How a sentence about work under way opens. */
	progressReports: String.raw`
		(?:i'?m|i am|we'?re|we are) (?:still |now |just |currently )?${underWay},
		(?:still|currently|right now,?|now) ${underWay},
		(?:(?:waiting|working) (?:for|on)|looking (?:into|at)|about to|halfway through|done with)(?!\p{L}),
		(?:wip|in progress|progress:|status:|next up)(?!\p{L})`,
	/** What opens an entry of a journal. */
	recentTimes: 'today, yesterday, tonight, this (?:morning|afternoon|evening|session)',
	/** These show that the word before them is a verb: "Closed the ticket", but "Closed days come from". */
	objectOpeners: String.raw`
		the, an?, on, up, into, at, with, through, some, all, most, my, two, three, PR, issue, ticket, \d+, \p{L}+ing`,
	/** How a text says that it must not be shared. Case matters. */
	confidentialityNotices: String.raw`
		\b(?:CONFIDENTIAL|INTERNAL (?:USE )?ONLY)\b, ^\W{0,4}(?:[Ss]trictly )?[Cc]onfidential\W{0,3}(?:[:—\])-]|$),
		\b[Dd]o not (?:share|distribute) (?:outside|externally|this), \bunder NDA\b,
		\b[Tt]his (?:note |information )?is confidential`,
};

/** The entries that another language adds to each list. */
export type WordLists = Readonly<Partial<typeof lists>>;
