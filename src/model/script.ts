export type Language = "javascript" | "python" | "shell";

const SCRIPT_NAME = /\.(?:([cm]?[jt]s|tsx)|(py)|(?:ba)?sh)$/;

/** By its extension; TypeScript counts as JavaScript. Undefined for any other file. */
export function languageOfScript(file: string): Language | undefined {
  const match = SCRIPT_NAME.exec(file);
  return match ? (match[1] ? "javascript" : match[2] ? "python" : "shell") : undefined;
}

/** What starts a comment line in a script. */
export function commentMarkOf(file: string): "//" | "#" | undefined {
  const language = languageOfScript(file);
  return language && (language === "javascript" ? "//" : "#");
}
