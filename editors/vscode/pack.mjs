// Bundles the extension and packs it as briefcheck.vsix.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { licencesOf } from "../../scripts/licences.mjs";

const cwd = fileURLToPath(new URL(".", import.meta.url));
const result = await build({
  absWorkingDir: cwd,
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  external: ["vscode"],
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  metafile: true,
});
copyFileSync(join(cwd, "../../LICENSE"), join(cwd, "LICENSE"));
writeFileSync(join(cwd, "dist/THIRD-PARTY-LICENSES.txt"), licencesOf(cwd, [result]));
await createVSIX({ cwd, packagePath: join(cwd, "briefcheck.vsix"), dependencies: false, allowMissingRepository: true });
