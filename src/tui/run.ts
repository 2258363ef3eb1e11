import { constants } from "node:os";
import type { CheckerOptions } from "../engine/checker.ts";
import type { Span } from "../model/span.ts";
import type { Location } from "../workspace/locate.ts";
import { tuneForShortRun } from "../workspace/short-run.ts";
import { Watcher } from "../workspace/watcher.ts";
import { compose } from "./draw/compose.ts";
import { createTheme } from "./draw/theme.ts";
import type { Mount } from "./frame.ts";
import type { Key } from "./key.ts";
import { Session } from "./session.ts";
import { runEditor } from "./system/editor.ts";
import { readKeys } from "./system/keyboard.ts";
import { Terminal } from "./system/terminal.ts";
import { Workbench } from "./workbench.ts";

const SIGNALLED = 128;
/** After this long without a frame the user is reading, and the other views are worked out. */
const IDLE_MS = 250;
/** How long a check runs before keys are read again. */
const SLICE_MS = 8;

/** Runs the UI on this process's terminal until the user quits. */
export async function runUi(
  location: Location,
  options: CheckerOptions,
  color: boolean,
  components: Promise<{ mount: Mount }>,
): Promise<void> {
  const { stdin, stdout } = process;
  const colors = createTheme(color);
  const terminal = new Terminal(stdin, stdout);
  let render: ReturnType<Mount> | undefined;
  let session: Session | undefined;
  let pending: NodeJS.Immediate | undefined;
  let working: NodeJS.Immediate | undefined;
  let idle: NodeJS.Timeout | undefined;
  let quit = (): void => {};

  function drawNow(): void {
    clearImmediate(pending);
    pending = undefined;
    if (session && terminal.isOurs) render?.(compose(session, terminal.size, colors));
    prepareViews(IDLE_MS);
    workSoon();
  }
  function workSoon(): void {
    if (session?.bench.check.isRunning) working ??= setImmediate(work);
  }
  function work(): void {
    working = undefined;
    if (!session) return;
    const { check } = session.bench;
    const { glance } = check;
    // The frame for a key goes first.
    if (!pending) session.work(SLICE_MS);
    if (check.isRunning && check.glance === glance) workSoon();
    else drawNow();
  }
  // One view at a time, so that a key never waits for more.
  function prepareViews(delay: number): void {
    clearTimeout(idle);
    idle = setTimeout(() => session?.lists.prepareOne() && prepareViews(0), delay).unref();
  }
  // Keys that arrive together get one frame.
  function drawSoon(): void {
    pending ??= setImmediate(drawNow);
  }
  function redraw(): void {
    terminal.forget();
    drawSoon();
  }

  async function edit({ file, line }: Span): Promise<void> {
    terminal.release();
    const failure = await runEditor(location.open().absolute(file) ?? file, line);
    terminal.take();
    if (failure) session?.refuse(failure);
    drawSoon();
  }

  function suspend(): void {
    terminal.release();
    // The whole job, as the terminal would, since a launcher such as npx may be waiting above us.
    process.kill(0, "SIGTSTP");
    terminal.take();
  }

  function onKey(key: Key): void {
    if (!terminal.isOurs) return;
    if (key.name === "ctrl+z" && process.platform !== "win32") suspend();
    else if (key.name === "ctrl+l") terminal.forget();
    else session?.press(key);
    drawSoon();
  }

  const watcher = new Watcher(location, {
    onChange(paths) {
      session?.follow(paths);
      workSoon();
    },
    onLimit: () => setImmediate(() => session?.refuse("The system will watch no more folders. Press R after an edit.")),
  });

  try {
    render = (await components).mount((rows) => terminal.paint(rows));
    // Each check is a short run, and the first one is most of the wait for the first frame.
    tuneForShortRun();
    const bench = new Workbench({ ...location, open: () => watcher.open() }, options);
    session = new Session(bench, { drawNow, edit, quit: () => quit() });
    await new Promise<void>((resolve, reject) => {
      quit = () => {
        terminal.release();
        resolve();
      };
      process.once("uncaughtException", reject).on("exit", () => terminal.release());
      for (const signal of ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"] as const) {
        // While the editor has the terminal, its keys are its own.
        const isTyped = signal === "SIGINT" || signal === "SIGQUIT";
        process.on(signal, () => (terminal.isOurs || !isTyped) && process.exit(SIGNALLED + constants.signals[signal]));
      }
      stdout.on("resize", redraw);
      stdin.on("end", quit);
      readKeys(stdin, onKey);
      terminal.take();
      drawNow();
    });
  } finally {
    terminal.release();
    watcher.close();
    clearTimeout(idle);
    clearImmediate(working);
    session = undefined;
  }
}
