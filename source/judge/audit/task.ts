// What a model is asked when it reads the memory. A call to an agent and the skill for a chat share these words.

export const auditGoal = `The agent takes every line of this memory for true. Find each statement that has stopped being true, or that another statement contradicts, and put it right. Read everything before you answer: a note often shows that a plan, status, value or rule in another note is out of date, and a later addition to a note often overturns its opening. Hold each description and index line against the latest thing that its note says, since the agent often reads that line alone.`;

export const correctionRules = `Give one correction for each fact that changed, with an edit for every place that still tells the old fact. There are usually several, in bodies, headings, tables, code, descriptions and index lines, and any one that you miss goes on misleading the agent. So once you know that a fact changed, go through each note that touches it line by line, for every use of the old name or value, and every step, order or intention that is still written as if it lay ahead. A remark elsewhere in the note does not excuse such a passage. The owner reviews each edit, so be thorough.

- "fact": one sentence that says what is true now.
- "basis": "stated" if the evidence says so, "inferred" if you concluded it.
- "evidence": the quotes that show it, the note that states the new fact first. They are not edited.
- "edits": each has the path of a "note", an "action", and a "quote": a short span, copied exactly, that stands only once in that file, frontmatter included. Lengthen a quote until it is unique, and let no two quotes overlap. Only the span changes, so read the sentence as it will be afterwards: it must be plain and correct, and keep all that is still true.
  - "replace" puts "text" in place of the span. Prefer it, for a value, a status, a tense or a missing exception. Each name, number, path and code span in "text" must already stand in the edited note or in a note of the evidence.
  - "retire" keeps the span, struck out and dated, for old words that still explain something, such as a step that is done or a design that was dropped. Prefer it to rewriting a record of what was planned. Quote a whole clause or sentence.
  - "remove" deletes the span, and is only for one in which nothing is still true.
  - "supersede" has no quote, and marks a whole note as history, with its description and index line. Use it for a plan that is finished or a rule that was reversed, and never for a note of which a part still holds.

One bad quote or invented value voids its whole correction. Leave alone a note with "pinned: true", text that is marked as locked, and text that is already struck out or superseded.

A record of the past that is told as the past is not wrong. Nor are facts about different environments, versions or steps of a series. Judge by what the notes say, because the newer file can be the mistaken one and an index line can be newer than its note. Where two passages disagree and nothing shows which is right, ask the owner: put the question in "fact", quote both as evidence, and give no edits.`;

export const duplicateRules = `Under "duplicates", list each group of notes that record the same thing, so that one note would do.`;

export const answerShape = `{"corrections": [{"fact": "…", "basis": "stated", "evidence": [{"note": "a.md", "quote": "…"}], "edits": [{"note": "b.md", "quote": "…", "action": "replace", "text": "…"}]}], "duplicates": [["c.md", "d.md"]]}`;

/** Each is said only in a call whose question has that field. */
const rulesOfFields = {
	refutedByRepository: `"refutedByRepository" lists references that the code's git history proves stale. Take each as true, and correct the statements that rest on it, such as a step that waits for a pull request that has merged. Leave a new path, line number or commit out of your text, since the owner is offered those apart.`,
	entryFiles: `Each of the "entryFiles" holds many entries: list items, paragraphs, or the texts between lines of "§". An entry's place in its file does not show its age, and the same line under two headings is two facts. Under "duplicates", name an entry as its file, "#", and a few words of it, copied exactly, that stand only once in that file: "MEMORY.md#deploys go out on Tuesdays". To end one entry, retire or remove its words, and never supersede the file.`,
	instructionFiles: `The agent loads the "instructionFiles" with its memory. Quote them as evidence, and give no edits for them. Where one of them is out of date, which is common, ask the owner.`,
};

export function rulesFor(fields: object): string[] {
	return Object.entries(rulesOfFields).flatMap(([field, rule]) => (field in fields ? rule : []));
}
