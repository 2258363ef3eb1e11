/** Past one of these, the file is named and the rest of the project is checked. */
export const LIMITS = {
  fileBytes: 2 * 1024 * 1024,
  frontMatterChars: 64 * 1024,
  /** Values in front matter once aliases are expanded. */
  frontMatterValues: 10_000,
  markdownNesting: 100,
  /** Links followed from a skill to its procedure files. */
  linkDepth: 16,
  folderDepth: 64,
  /** Workers times the skills and sub-agents that each may be shown. Past it, `scope` refuses. */
  scopeNames: 5_000_000,
} as const;
