const OPENING_CHARS = 80;

/** The start of a brief, on one line. */
export function openingOf(brief: string): string {
  const start = brief.trimStart().slice(0, OPENING_CHARS * 2);
  const words = start.replace(/\s\s+|[^\S ]/g, " ").trimEnd();
  const opening = words.length > OPENING_CHARS ? `${words.slice(0, OPENING_CHARS - 3)}...` : words;
  // Copied, since a slice would keep the whole brief in memory.
  return Buffer.from(opening).toString();
}
