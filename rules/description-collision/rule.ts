import { code, listOf, type Rule } from "../../src/engine/rule-api.ts";

const WORDS_NAMED = 4;

export const descriptionCollision: Rule = {
  id: "description-collision",
  summary: "two skills that claim the same requests",
  severity: "warning",
  *check(project) {
    for (const { first, second, terms, triggers, isPressing } of project.collisions()) {
      const words = triggers.length > 0 ? triggers.map((phrase) => `"${phrase}"`) : terms();
      const shared = words.length > 0 ? ` (${listOf(words, WORDS_NAMED)})` : "";
      yield {
        ...first.document.spanOfKey("description"),
        severity: isPressing ? "warning" : "note",
        key: [first.name, second.name].sort().join(" "),
        message: `${code(first.name)} and ${code(second.name)} claim the same requests${shared}`,
        help: 'Give each request one owner, and end the other description with "Not for …"; or merge the two.',
        related: [{ ...second.document.spanOfKey("description"), label: `the description of ${code(second.name)}` }],
        subjects: [first.name, second.name],
      };
    }
  },
};
