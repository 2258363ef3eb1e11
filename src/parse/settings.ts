import { yaml } from "gray-matter/lib/engines.js";
import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseTomlText, TomlError } from "smol-toml";
import { isRecord } from "../model/collections.ts";
import { messageOf, UnreadableFile } from "../model/errors.ts";
import { literalAt } from "./js-literal.ts";

/**
 * Reads JSON, allowing comments and trailing commas. Undefined for an empty file.
 * @throws UnreadableFile
 */
export function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseLooseJson(file, text);
  }
}

/** Many times slower than the native parser, and a marketplace has a manifest for each plugin. */
function parseLooseJson(file: string, text: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new UnreadableFile(file, "the JSON is nested too deeply");
  }
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  const cause = printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, " ");
  throw new UnreadableFile(file, `not valid JSON (${cause.toLowerCase()} on line ${line})`);
}

/** @throws UnreadableFile */
export function parseToml(file: string, text: string): Record<string, unknown> {
  try {
    return parseTomlText(text);
  } catch (error) {
    const cause = messageOf(error).split("\n")[0]?.replace("Invalid TOML document: ", "");
    const place = error instanceof TomlError ? ` on line ${error.line}` : "";
    throw new UnreadableFile(file, `not valid TOML (${cause}${place})`);
  }
}

/** @throws UnreadableFile */
export function parseYaml(file: string, text: string): unknown {
  try {
    return yaml.parse(text);
  } catch (error) {
    throw new UnreadableFile(file, `not valid YAML (${messageOf(error).split("\n")[0]?.replace(/:$/, "")})`);
  }
}

/** @throws UnreadableFile */
function parseJson5(file: string, text: string): unknown {
  try {
    return text.trim() === "" ? undefined : literalAt(text, 0);
  } catch (error) {
    throw new UnreadableFile(file, `not valid JSON5 (${messageOf(error)})`);
  }
}

function parserOf(file: string): (file: string, text: string) => unknown {
  if (file.endsWith(".toml")) return parseToml;
  if (file.endsWith("openclaw.json")) return parseJson5;
  return /\.ya?ml$/.test(file) ? parseYaml : parseJson;
}

/**
 * Reads a harness's settings file as its ending says.
 * @throws UnreadableFile
 */
export function parseSettings(file: string, text: string): Record<string, unknown> {
  const value = parserOf(file)(file, text) ?? {};
  if (!isRecord(value)) throw new UnreadableFile(file, "it does not hold keys and values");
  return value;
}
