import type { ListingBudget } from "../../model/equipment.ts";
import { code } from "../../model/wording.ts";
import type { WorkerType } from "../adapter.ts";
import { switchOf, textOf } from "../values.ts";
import { compareVersions } from "../version.ts";
import type { Settings } from "./settings.ts";

const FRACTION_KEY = "skillListingBudgetFraction";
const SIZE_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const DEFAULT_FRACTION = 0.01;
/** What the bundled skills take, up to each older version that was measured. */
const BUNDLED_CHARACTERS = [
  ["2.1.166", 4_200],
  ["2.1.205", 5_700],
] as const;
const BUNDLED_CHARACTERS_TODAY = 6_400;
/** Those with a window of 200,000 tokens unless `[1m]` follows, and four characters to a token. */
const OLDER_MODEL = /^claude-(?:3|(?:sonnet|opus|haiku)-4(?!-[7-9]\b))/;
/** East Asian characters, which count twice. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** The model's context window, in characters. */
function windowOf(model: string, settings: Settings): number {
  const isOlder = OLDER_MODEL.test(model);
  const isShort = switchOf(settings.get("env", "CLAUDE_CODE_DISABLE_1M_CONTEXT")?.value);
  const tokens = isShort || (isOlder && !model.endsWith("[1m]")) ? 200_000 : 1_000_000;
  return tokens * (isOlder ? 4 : 3);
}

/** A worker's budget is that of its own model. */
export function listingBudget(settings: Settings, version: string, type?: WorkerType): ListingBudget {
  const own = textOf(type?.agent?.definition.fields.model);
  const model = own && own !== "inherit" ? own : textOf(settings.get("model")?.value);
  const window = windowOf(model, settings);
  const size = settings.get("env", SIZE_VARIABLE);
  const isSized = size !== undefined && Number(size.value) > 0;
  const fraction = settings.get(FRACTION_KEY);
  const [, bundled] = BUNDLED_CHARACTERS.find(([last]) => compareVersions(version, last) <= 0) ?? [];
  const setBy = isSized ? size : fraction;
  return {
    characters: isSized ? Number(size.value) : Math.floor(window * (Number(fraction?.value) || DEFAULT_FRACTION)),
    source: setBy ? `by ${setBy.file}` : `on ${model ? code(model) : "the default model"}`,
    reserved: settings.get("disableBundledSkills")?.value === true ? 0 : (bundled ?? BUNDLED_CHARACTERS_TODAY),
    costOf: (name, description) => ({ name: widthOf(`- ${name}\n`), description: widthOf(`: ${description}`) }),
    howToRaise: (characters) =>
      isSized
        ? `set ${code(SIZE_VARIABLE)} to ${characters} in ${size.file}`
        : `write ${code(`"${FRACTION_KEY}": ${Math.ceil((characters / window) * 1000) / 1000}`)} in .claude/settings.json`,
  };
}
