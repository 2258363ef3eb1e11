// Counts in how many public skill descriptions each word occurs, and writes the table that scoring reads.
//   npm run weights -- descriptions.jsonl     (one {"name": "", "description": ""} a line)
// Run it again after changing the tokenizer or the stop list. docs/risk.md credits the sources.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHELF_COUNT, shelfOf } from "../src/analysis/overlap/shelf.ts";
import { plainForm, stemOf } from "../src/analysis/overlap/stem.ts";
import { compareText } from "../src/model/collections.ts";
import { wordsOf } from "../src/text/words.ts";

const OUTPUT = join(__dirname, "../src/analysis/overlap/weights.generated.json");
const TABLE_WORD = /^[a-z0-9+#]{2,}$/;

/** Forms of one word that the stemmer keeps apart. */
const RELATIVES = `
analyze analysis, architecture architect, authentication auth, build built, configuration config, create creation,
debug debugger, decide decision, define definition, deploy deployment, describe description, diagnose diagnosis diagnostic,
document doc, edit editor, evaluate eval, explain explanation, fail failure, hypothesis hypotheses,
parse parser, plan planner, postgresql postgres, repository repo, resolve resolution,
rewrite rewritten, scan scanner, scrape scraper, specification spec, summarize summary, synthesize synthesis,
test tester, transcribe transcript, audit auditor, write written writer wrote,
application app, database db, kubernetes k8s, javascript js, dependency dep, environment env, image img, directory dir`;

interface Family {
  readonly stem: string;
  readonly spellings: Set<string>;
  /** The descriptions that use it, by their place in the input. */
  readonly uses: Set<number>;
  /** For each use inside a sentence, whether it has a capital. */
  readonly capitals: boolean[];
}

const INSIDE_SENTENCE = /(?<=\w,? )[A-Za-z][A-Za-z0-9]+/g;

const isProperName = ({ uses, capitals }: Family): boolean =>
  uses.size > 1 && capitals.filter(Boolean).length * 2 > capitals.length;

function familiesIn(texts: readonly string[]): Family[] {
  const groups = RELATIVES.split(",").map((group) => group.trim().split(" ").map(stemOf));
  const heads = new Map(groups.flatMap((stems) => stems.map((stem) => [stem, stems[0]])));
  const headOf = (word: string): string => heads.get(stemOf(word)) ?? stemOf(word);
  const families = new Map<string, Family>();
  texts.forEach((text, place) => {
    for (const word of wordsOf(text).flatMap((token) => plainForm(token)?.match(TABLE_WORD) ?? [])) {
      const stem = headOf(word);
      const family = families.get(stem) ?? { stem, spellings: new Set(), uses: new Set(), capitals: [] };
      family.spellings.add(word);
      family.uses.add(place);
      families.set(stem, family);
    }
    for (const word of text.match(INSIDE_SENTENCE) ?? []) {
      const plain = plainForm(word.toLowerCase());
      if (plain) families.get(headOf(plain))?.capitals.push(plain !== word);
    }
  });
  return [...families.values()];
}

/** Spellings are listed so that common words never reach the stemmer, which is slow. */
function shelve(families: readonly Family[]): string[] {
  const shelves = Array.from({ length: SHELF_COUNT }, () => "");
  for (const family of families.toSorted((a, b) => compareText(a.stem, b.stem))) {
    const { stem, spellings, uses } = family;
    for (const shelf of new Set([stem, ...spellings].map(shelfOf))) {
      const listed = [...spellings].filter((spelling) => shelfOf(spelling) === shelf).sort();
      shelves[shelf] += ` ${listed.join(" ")} =${stem}:${uses.size};${isProperName(family) ? "^" : ""}`;
    }
  }
  return shelves;
}

const [input] = process.argv.slice(2);
if (!input) {
  console.error("usage: npm run weights -- descriptions.jsonl");
  process.exit(2);
}
const texts = readFileSync(input, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as { name: string; description: string })
  .map(({ name, description }) => `${name}\n${description}`);
const families = familiesIn(texts);
const table = { version: 2, descriptions: texts.length, shelves: shelve(families) };
writeFileSync(OUTPUT, `${JSON.stringify(table, null, 1)}\n`);
console.log(`${families.length} terms from ${texts.length} descriptions`);
