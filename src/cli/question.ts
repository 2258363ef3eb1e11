import { createInterface } from "node:readline";

/** Asks a yes-or-no question, whose default is no. Undefined if nobody is at a terminal. */
export async function agrees(question: string, output: NodeJS.WriteStream): Promise<boolean | undefined> {
  if (!process.stdin.isTTY || !output.isTTY) return undefined;
  output.write(`${question} [y/N] `);
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdin.pause();
    return /^y(?:es)?$/i.test(line.trim());
  }
  return false;
}
