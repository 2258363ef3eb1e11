/** Past one of these, the file is named and the rest of the project is checked. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  frontMatterChars: 64 * 1024,
  /** Values in front matter once aliases are expanded. */
  frontMatterValues: 10_000,
  markdownNesting: 100,
  /** Links followed from a skill to its procedure files. */
  linkDepth: 16,
  /** Scripts outside any skill. With more, only those beside definitions or in a package that declares the SDK are read. */
  looseScripts: 200,
  /** Ways through a script to one launch, and steps in following its strings besides 20 for each character. */
  codeWays: 400,
  codeSteps: 200_000,
  folderDepth: 64,
  /** Workers times the skills and sub-agents that each may be shown. Past it, `scope` refuses. */
  scopeNames: 5_000_000,
} as const;
