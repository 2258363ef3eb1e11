import { plural } from "../../model/wording.ts";
import { wrap } from "../../report/layout.ts";
import { toPatch } from "../../report/patch.ts";
import { createStyle, type Style } from "../../report/text.ts";
import type { Replacement } from "../../workspace/safe-write.ts";
import { fittedPath } from "../draw/text.ts";
import { Scroller } from "../scroller.ts";
import type { Dialog } from "./dialog.ts";

export interface Proposal {
  readonly title: string;
  readonly written: readonly Replacement[];
  /** What it would achieve. */
  outcome(style: Style): string;
  apply(): void;
}

/** With at most `context` lines around each change. */
function diffLines(written: Replacement, { width, colors }: Style, context: number): string[] {
  const whole = toPatch([written], createStyle(false, width));
  const patch = whole
    .slice(whole.indexOf("\n@@") + 1)
    .split(/\r?\n/)
    .slice(0, -1);
  const isChange = (line: string): boolean => /^[+-]/.test(line);
  const lines = patch.flatMap((line, index) => {
    const [sign, text] = [line.charAt(0), line.slice(1).replaceAll("\t", "  ")];
    if (sign === "@") return colors.cyan(line);
    const [first = "", ...rest] = wrap(text, width - 4);
    const tint = sign === "+" ? colors.green : colors.red;
    if (isChange(line)) return [`${sign} ${first}`, ...rest.map((part) => `  ↳ ${part}`)].map(tint);
    if (sign !== " " || !patch.slice(Math.max(0, index - context), index + context + 1).some(isChange)) return [];
    return colors.dim(`  ${first}${rest.length > 0 ? "…" : ""}`);
  });
  return [colors.bold(fittedPath(written.file, width)), ...lines];
}

/** A diff that Enter applies. */
export function preview({ title, written, outcome, apply }: Proposal): Dialog {
  const scroller = new Scroller();
  return {
    hints: [
      ["enter", "apply"],
      ["esc", "cancel"],
      ["↑↓", "scroll"],
    ],
    press({ name }) {
      if (name === "enter") apply();
      else scroller.press(name);
      return name === "enter" || name === "escape" || name === "q";
    },
    pane(canvas) {
      // Context gives way, so that the change itself is in sight.
      const diffs = [3, 2, 1].map((context) => written.flatMap((file) => diffLines(file, canvas, context)));
      const diff = diffs.find(({ length }) => length <= canvas.height) ?? diffs.at(-1) ?? [];
      return {
        title: canvas.colors.bold(written.length > 1 ? `${title} in ${plural(written.length, "file")}` : title),
        corner: outcome(canvas),
        ...scroller.show(diff, canvas.height),
      };
    },
  };
}
