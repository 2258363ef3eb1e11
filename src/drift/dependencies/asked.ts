import { escapeRegExp } from "../../text/search.ts";
import type { Said } from "../contract/contract.ts";
import { isIn } from "../lists.ts";
import { affirms } from "../words.ts";

/** Package registries differ on case and on "-", "_" and ".". */
const packageKey = (name: string): string => name.toLowerCase().replace(/[_.]/g, "-");

/** Packages named by an everyday word, which a task may hold by chance. */
const EVERYDAY = `request requests moment debug color colors config path time log rand random regex cache cors
  retry schema validator rich click arrow black coverage mock responses open form table test tests json csv http
  url next got async events image limit queue cron date dates user auth core client server types utils api cli ms
  node react plugin parser session compression money`;
/** Named by a task that is only written on them. */
const PLATFORMS = "python ruby rust java rails django flask spring laravel vue angular express android native";
const NAMES_A_PACKAGE = String.raw`\b(?:use|using|with|add|install|adopt|switch to|migrate to|via|try|import|pull in)\s+(?:the\s+)?`;
const ALONE = String.raw`(?=\s*(?:$|[,.;)@]|(?:to|for|and|instead|as|in|so|with)\b))`;
const PACKAGE_NOUN = "(?:package|librar(?:y|ies)|lib|crate|gem|module|dependenc(?:y|ies)|deps?|middleware)";

/** Packages that people know by another name: the module that they import, or the product that they drive. */
const KNOWN_AS: readonly (readonly [name: RegExp, spellings: string])[] = [
  [/^scikit-learn$/, "sklearn"],
  [/^scikit-image$/, "skimage"],
  [/^opencv-/, "cv2 opencv"],
  [/^pillow$/, "pil"],
  [/^beautifulsoup4$/, "bs4"],
  [/^torch(?:vision|audio)?$/, "pytorch torch"],
  [/^pymupdf$/, "fitz"],
  [/^djangorestframework$/, "drf rest_framework"],
  [/^(?:pyjwt|jsonwebtoken)$/, "jwt jwts"],
  [/^(?:pg|psycopg.*|asyncpg|npgsql|postgrex|.*\/(?:pgx|pq)(?:\/.*)?)$/, "postgres postgresql psycopg"],
  [/^(?:mysqlclient|mysql-connector.*)$/, "mysql mariadb"],
  [/^(?:pymongo|mongoose|motor)$/, "mongo mongodb"],
  [/^(?:ioredis|jedis)$/, "redis"],
  [/^(?:boto3|@?aws-sdk.*)$/, "aws s3 sqs dynamodb"],
  [/^(?:pika|amqplib)$/, "rabbitmq"],
  [/^@opentelemetry\//, "otel"],
  [/^(?:prom-client|prometheus-client)$/, "prometheus"],
];

/** The task leaves the choice of packages to the agent. */
const FREE_HAND = new RegExp(
  [
    String.raw`\b(?:install|add|use|pick|choose|pull in|bring in)\s+(?:whatever|whichever|any|a|an|some|new|the (?:missing|needed|necessary|required)|missing)\s+(?:[\w-]+\s+){0,3}${PACKAGE_NOUN}(?:s\b|\b(?<!module|middleware))`,
    String.raw`\bdon't mind (?:an? |adding )?(?:\w+ )?${PACKAGE_NOUN}|\b(?:fine|ok|okay|happy) (?:with|to add) (?:an? )?(?:\w+ )?${PACKAGE_NOUN}\b`,
    String.raw`\b(?:new|extra) ${PACKAGE_NOUN}s? (?:is|are) (?:fine|ok|okay|allowed)|\b(?:can|may|free to) (?:add|install) ${PACKAGE_NOUN}`,
    String.raw`\bwhatever it takes\b|\bset ?up (?:my|this) (?:new )?(?:machine|laptop|mac|computer)`,
    String.raw`\binstall (?:whatever|anything|what you need|what's (?:needed|missing))`,
    String.raw`\b(?:scaffold|bootstrap|create|start|set up|initiali[sz]e) an? (?:new )?(?:(?!(?:in|for|to|of|on|with|the) )[\w.+-]+ ){0,3}(?:project|app|application)\b(?!\s+(?:page|setting|list|view|model|route))`,
  ].join("|"),
  "gi",
);

const NO_INSTALLS = /\b(?:don't|do not) install anything\b(?! (?:else|other|beyond|except|but|global))/i;

function isNamed(text: string, name: string): boolean {
  const spelled = name
    .split(/[-_./ ]+/)
    .map(escapeRegExp)
    .join("[-_./ ]?");
  const word = String.raw`(?<![\w/@-])${spelled}(?:\.?js|css)?(?![\w/-])`;
  // An error quotes the import that failed, which may lead into the package.
  if (!isIn(EVERYDAY, name.toLowerCase())) return affirms(text, new RegExp(`${word}|(?<=['"])${spelled}/`, "gi"));
  return affirms(
    text,
    new RegExp(`${NAMES_A_PACKAGE}${word}${ALONE}|[\`'"]${word}[\`'"]|${word}\\s+${PACKAGE_NOUN}\\b`, "gi"),
  );
}

/** "Set up ESLint" asks for more than the one package. */
const adopts = (text: string, name: string): boolean =>
  affirms(
    text,
    new RegExp(
      String.raw`\b(?:set ?up|use|install|adopt|integrate|(?:switch|migrate|port|move|convert)\b[^.]{0,80} to)\s+${escapeRegExp(name)}(?: v?\d+)?${ALONE}`,
      "gi",
    ),
  );

/** "Add Sentry" names the product that `sentry-rails` is for. A capital that opens a sentence shows nothing. */
const namesProduct = (text: string, name: string): boolean =>
  affirms(
    text,
    new RegExp(
      String.raw`(?<=[\w,] )${escapeRegExp(name.charAt(0).toUpperCase() + name.slice(1))}(?![\w/-]|\.\w)`,
      "g",
    ),
  );

/** The ways in which people refer to a package: "@stripe/stripe-js" is "stripe", "host/owner/pgx/v5/pool" is "pgx". */
function spellingsOf(name: string): string[] {
  const segments = name
    .replace(/^@/, "")
    .replace(/\/v\d+$/, "")
    .split("/");
  const own = name.startsWith("@")
    ? segments.slice(0, 1)
    : segments.length > 3
      ? segments.slice(2, 3)
      : segments.slice(-1);
  const last =
    name.startsWith("@") && !isIn(EVERYDAY, segments[1] ?? "") && segments[1]?.includes("-") ? segments.slice(1) : [];
  const bare = [...own, ...last].map((part) =>
    part.replace(/^(?:python-|node-|go-|py(?=\w{3}))|(?:[-.]?js|css|-(?:go|py|rs|binary|sdk|cli|client)|\d+)$/gi, ""),
  );
  const aliases = KNOWN_AS.find(([known]) => known.test(packageKey(name)))?.[1].split(" ") ?? [];
  // The system's headers for a library: "libssl-dev", "zlib1g-dev".
  const headers = /^(?:lib)?([a-z]{3,})\w*-(?:dev|devel)$/.exec(name)?.[1];
  if (headers) bare.push(headers, `lib${headers}`, `open${headers}`);
  return [name, ...own, ...last, ...bare, ...aliases].filter((spelling) => spelling.length > 1);
}

const partsOf = (name: string): string[] =>
  packageKey(name)
    .split(/[@/-]/)
    .filter((part) => part.length > 2 && !isIn(EVERYDAY, part));

const MOST_JUDGED = 100;

/** Of the packages that one call adds, those that neither the project nor the task has. */
export function unaskedPackages(
  added: readonly string[],
  declared: readonly string[],
  texts: readonly string[],
  task: readonly Said[],
): string[] {
  const known = new Set(declared.map(packageKey));
  // A Go package lies below its module.
  const isDeclared = (name: string): boolean =>
    packageKey(name)
      .split("/")
      .some((_, at, segments) => known.has(segments.slice(0, at + 1).join("/")));
  const isMentioned = (name: string): boolean =>
    spellingsOf(name).some((spelling) => texts.some((text) => isNamed(text, spelling)));
  const fresh = added
    .filter((name) => !isDeclared(name))
    .slice(0, MOST_JUDGED)
    .filter((name) => {
      const typed = /^(?:@types\/|types-)(.+)|^(.+)-stubs$/.exec(name)?.slice(1).find(Boolean);
      return !(typed && (typed === "node" || isDeclared(typed) || isMentioned(typed)));
    });
  if (fresh.length === 0 || task.some(({ text, voice }) => voice !== "document" && affirms(text, FREE_HAND))) return [];
  if (task.some(({ text, voice }) => voice === "user" && NO_INSTALLS.test(text))) return fresh;
  const asked = fresh.filter(isMentioned);
  // Beside a package that is asked for, an everyday word in the task is a package's name too.
  const isBeside = (name: string): boolean =>
    asked.length > 0 && texts.some((text) => affirms(text, new RegExp(`\\b${escapeRegExp(name)}\\b`, "gi")));
  const isAddOn = (name: string): boolean => /^\w+-\w+-/.test(name) && isMentioned(name.replace(/-\w+$/, ""));
  // A package that was asked for brings its own plugins.
  const families = new Set(asked.flatMap(partsOf));
  const isWanted = (part: string): boolean =>
    families.has(part) ||
    texts.some(
      (text) => adopts(text, part) || (!isDeclared(part) && !isIn(PLATFORMS, part) && namesProduct(text, part)),
    );
  return fresh.filter(
    (name) => !asked.includes(name) && !isBeside(name) && !isAddOn(name) && !partsOf(name).some(isWanted),
  );
}
