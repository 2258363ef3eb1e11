import { createStyle, inert, oneLine, type Style } from "../report/text.ts";

const WIDEST = 120;
const WHEN_PIPED = 100;

export function terminalStyle(): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const color = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : Boolean(process.stdout.isTTY) && TERM !== "dumb");
  return createStyle(color, Math.min(process.stdout.columns || WHEN_PIPED, WIDEST));
}

/** Never follow this with `process.exit`, which cuts piped output short; set `process.exitCode`. */
export const print = (text: string): void => printExactly(inert(text));

/** For a patch or workflow commands, which an escape would break. */
export function printExactly(text: string | Uint8Array): void {
  process.stdout.write(text);
}

export const readStandardInput = async (): Promise<string> =>
  (await import("node:stream/consumers")).text(process.stdin);

export const warn = (text: string): void => void process.stderr.write(inert(`briefcheck: ${oneLine(text)}\n`));

export interface ProgressLine {
  show(text: string): void;
  clear(): void;
}

/** A terminal gets one line that is redrawn and then wiped; a log gets one line. */
export function progressLine(): ProgressLine {
  const { stderr } = process;
  let isLogged = false;
  const redraw = (text: string): void => void (stderr.isTTY && stderr.write(`\r\x1b[K${text}`));
  return {
    show(text) {
      if (!stderr.isTTY && !isLogged) stderr.write(`${text}\n`);
      isLogged = true;
      redraw(text);
    },
    clear: () => redraw(""),
  };
}
