import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { rowOf, textOf } from "../../src/harness/transcript.ts";
import { textAfterEdit } from "../../src/hook/edits.ts";
import { isWithin } from "../../src/model/paths.ts";
import { escapeRegExp } from "../../src/text/search.ts";
import type { Call, Transcript } from "./transcript.ts";

/** A temporary folder that stands for the author's machine, with those of its files that the transcript shows. */
export class Machine {
  readonly base = realpathSync(mkdtempSync(join(tmpdir(), "replay-")));
  readonly root: string;
  readonly home: string;
  /** The transcript, with its home folder and its project moved below `base`. */
  readonly text: string;
  readonly #main: string;
  readonly #checkouts = new Set<string>();

  constructor(original: string) {
    const root = /"cwd":\s*"(\/[^"\\]+)"/.exec(original)?.[1] ?? "/project";
    const home =
      /^\/(?:Users|home)\/[^/]+|^\/root\b/.exec(root)?.[0] ?? /\/(?:Users|home)\/[\w.-]+/.exec(original)?.[0];
    const tops = `/(?:Users|home)/[\\w.-]+|/root|${escapeRegExp(root)}`;
    const moved = new RegExp(String.raw`(?<=[^\w./-]|\\[nt]|file://)(?:${tops})(?![\w-])`, "g");
    this.text = original.replace(moved, (top) => this.base + top);
    [this.root, this.home] = [this.base + root, this.base + (home ?? "/home/user")];

    // Only a worktree that lies in its main checkout can be told from its path.
    const [, main] = /^(.*?)\/(?:\.claude\/|\.)?worktrees\/./.exec(this.root) ?? [];
    this.#main = main ?? this.root;
    this.write(`${this.#main}/.git/HEAD`, "ref: refs/heads/main\n");
  }

  /** Claude Code leaves the folder that it started in only for another checkout, such as a worktree. */
  enter(cwd: string, branch: string): void {
    const top = [...this.#checkouts, this.root].find((folder) => isWithin(folder, cwd)) ?? cwd;
    const git = top === this.#main ? `${top}/.git` : `${this.#main}/.git/worktrees/${basename(top)}`;
    if (top !== this.#main && !this.#checkouts.has(top)) this.write(`${top}/.git`, `gitdir: ${git}\n`);
    this.#checkouts.add(top);
    if (branch) this.write(`${git}/HEAD`, `ref: refs/heads/${branch}\n`);
  }

  /** Writes nothing outside `base`. */
  write(path: string, text: string, how: (path: string, text: string) => void = writeFileSync): void {
    if (!isWithin(this.base, resolve(path))) return;
    try {
      mkdirSync(dirname(resolve(path)), { recursive: true });
      how(resolve(path), text);
    } catch {
      // The transcript had a file and a folder of one name, at different times.
    }
  }

  appendRow(path: string, type: "user" | "assistant", content: unknown): void {
    this.write(path, `${JSON.stringify({ type, message: { content } })}\n`, appendFileSync);
  }

  /** A transcript holds a skill's text and not its description, for which the opening lines stand in. */
  install({ skills }: Transcript): void {
    for (const [name, text] of skills) {
      const body = text.replace(/^Base directory for this skill: .*\s*/, "");
      const head = `---\ndescription: ${JSON.stringify(body.replace(/\s+/g, " ").slice(0, 300))}\n---\n`;
      const file =
        body === text ? `commands/${name.replaceAll(":", "/")}.md` : `skills/${name.split(":").at(-1)}/SKILL.md`;
      this.write(`${this.root}/.claude/${file}`, head + body);
    }
  }

  /** Puts a file in the state that a call found it in, or left it in. */
  show({ tool, input }: Call, response: unknown, when: "before" | "after"): void {
    const { originalFile, file } = rowOf(response);
    const { content, numLines, totalLines } = rowOf(file);
    const found = tool === "Read" && numLines === totalLines ? content : originalFile;
    const replacement = {
      from: textOf(input.old_string),
      to: textOf(input.new_string),
      all: input.replace_all === true,
    };
    const left = tool === "Write" ? input.content : textAfterEdit(textOf(found), { replacements: [replacement] });
    const text = when === "before" ? found : tool === "Read" ? undefined : left;
    if (typeof text === "string" && input.file_path) this.write(textOf(input.file_path), text);
  }

  remove(): void {
    rmSync(this.base, { recursive: true, force: true });
  }
}
