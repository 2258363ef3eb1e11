import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.ts";

const pagesIn = (folder: string) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const proseOf = (path: string) => readFileSync(path, "utf8").replace(/^ *(`{3,})[\s\S]*?^ *\1$/gm, "");

/** As GitHub makes them. */
const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(["README.md", "CHANGELOG.md", ...pagesIn("docs"), ...pagesIn("rules")])(
  "the links of %s lead somewhere",
  (page) => {
    const links = [
      ...proseOf(join(ROOT, page))
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!\w+:)([^)\s]+)\)/g),
    ];
    const broken = links.filter(([, link]) => {
      const [file, anchor] = link.split("#");
      const target = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([, link]) => link)).toEqual([]);
  },
);
