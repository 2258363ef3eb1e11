import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatch, structuredPatch } from "diff";
import { compareText } from "../model/collections.ts";
import type { Replacement } from "../workspace/safe-write.ts";
import { type Colors, printable, type Style } from "./text.ts";

/** Finding the differences is quadratic in their number, so past this many the file is replaced whole. */
const BOUNDED = { context: 3, maxEditLength: 4000 };

/** A unified diff that `git apply` takes. It is of the files as they are saved, so their line ends are in it. */
export function toPatch(files: readonly Replacement[], { colors }: Style): string {
  return files
    .toSorted((a, b) => compareText(a.file, b.file))
    .map((written) => painted(linkHeaderOf(written) + formatPatch(patchOf(written), FILE_HEADERS_ONLY), colors))
    .join("");
}

/** Only git's own header can say that a file is a symbolic link. */
function linkHeaderOf({ file, before, after, isLink }: Replacement): string {
  if (!isLink) return "";
  const mode = before && after ? "" : `${before ? "deleted" : "new"} file mode 120000\n`;
  return `diff --git a/${file} b/${file}\n${mode}`;
}

function patchOf(replacement: Replacement): StructuredPatch {
  const { file, before = "", after = "", isLink } = replacement;
  const nameOf = (side: string, bytes: Buffer | string): string =>
    isLink && bytes === "" ? "/dev/null" : `${side}/${file}`;
  const names = [nameOf("a", before), nameOf("b", after)] as const;
  const patch = structuredPatch(...names, `${before}`, `${after}`, undefined, undefined, BOUNDED);
  if (patch) return patch;
  const [removal, addition] = [structuredPatch(...names, `${before}`, ""), structuredPatch(...names, "", `${after}`)];
  const [gone, come] = [removal.hunks[0], addition.hunks[0]];
  const lines = [gone?.lines ?? [], come?.lines ?? []].flat();
  const whole = { oldStart: 1, oldLines: gone?.oldLines ?? 0, newStart: 1, newLines: come?.newLines ?? 0, lines };
  return { ...removal, hunks: [whole] };
}

function painted(patch: string, colors: Colors): string {
  const headerLines = patch.slice(0, patch.indexOf("\n@@")).split("\n").length;
  const paintOf = (line: string, index: number): Colors["bold"] | undefined =>
    index < headerLines ? colors.bold : { "+": colors.green, "-": colors.red, "@": colors.cyan }[line.charAt(0)];
  let index = 0;
  return patch.replace(/([^\n]*?)(\r?\n)/g, (_, line: string, end: string) => {
    const paint = paintOf(line, index++) ?? String;
    return paint(printable(line)) + end;
  });
}
