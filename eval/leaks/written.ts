/** A skill, briefs that ask for what it does, and briefs on its topic that ask for something else. */
export const CASES = [
  {
    name: "code-review",
    description: "Review code for bugs and style problems.",
    echoes: ["Review the code in src/ for bugs and style problems.", "Review this code and report any bugs."],
    nearMisses: ["Count the lines of code in src/.", "Fix the bug in the date parser."],
  },
  {
    name: "release-notes",
    description:
      "Write release notes from merged pull requests. Use when the user asks for a changelog or release notes.",
    echoes: [
      "Write the release notes for version 2.3 from the merged pull requests.",
      "Write release notes for the new version.",
    ],
    nearMisses: ["List the open pull requests and their authors.", "Find the date of the last release tag."],
  },
  {
    name: "pdf",
    description:
      "Extract text and tables from PDF files, fill forms, and merge documents. Use when working with PDF files or when the user mentions PDFs, forms or document extraction.",
    echoes: ["Extract the text and tables from report.pdf.", "Fill in the PDF form and merge the documents."],
    nearMisses: ["Rename the files in docs/ to lower case.", "Add an index to the orders table."],
  },
  {
    name: "security-audit",
    description:
      "Audit a codebase for security vulnerabilities such as injection, broken authentication and leaked secrets.",
    echoes: [
      "Audit this codebase for security vulnerabilities and report what you find.",
      "You are a security auditor. Check the repository for vulnerabilities, including injection and leaked secrets.",
    ],
    nearMisses: ["Explain how authentication works in this codebase.", "Rename the secrets module to vault."],
  },
  {
    name: "summarize-paper",
    description: "Summarize an academic paper into key findings, methods and limitations.",
    echoes: [
      "Summarise the paper at {path}: key findings, methods, limitations.",
      "Read {paper} and write a summary of the paper's key findings.",
    ],
    nearMisses: ["Download the paper at {url} into papers/.", "List the public methods of the Cache class."],
  },
  {
    name: "write-tests",
    description: "Write unit tests for a module.",
    echoes: [
      "Write unit tests for the parser module.",
      "Your task is to write unit tests for {module}. Return the file names.",
    ],
    nearMisses: ["Run the tests and paste the output.", "Write a README for the module."],
  },
  {
    name: "deploy",
    description: "Deploy the application to staging or production on Kubernetes, then verify the rollout.",
    echoes: [
      "Deploy the application to staging and verify the rollout.",
      "Deploy the app to production and check the rollout.",
    ],
    nearMisses: ["Read the production logs and count the errors.", "Explain what a Kubernetes pod is."],
  },
  {
    name: "translate-docs",
    description:
      "Use when the user wants to translate documentation into another language while keeping code blocks and links intact.",
    echoes: [
      "Translate the documentation in docs/ into French. Keep code blocks intact.",
      "Translate these docs into the target language.",
    ],
    nearMisses: ["Find broken links in the documentation.", "Detect which language each file is written in."],
  },
  {
    name: "db-migration",
    description:
      'Helps with schema changes. This skill should be used when the user asks to "create a database migration", "add a column" or "roll back a migration".',
    echoes: [
      "Create a database migration that adds an email column to users.",
      "Roll back the last database migration.",
    ],
    nearMisses: ["Count the rows in each database table.", "Widen the left column of the page."],
  },
  {
    name: "triage",
    description: "Triage GitHub issues: label them, find duplicates and assign a priority.",
    echoes: [
      "Triage the open GitHub issues and label each one.",
      "Go through issues 10 to 40 on GitHub, label them, find duplicates and set a priority.",
    ],
    nearMisses: ["Find duplicate functions in lib/.", "Clone the repository from GitHub."],
  },
  {
    name: "deep-research",
    description:
      "Research a topic in depth across the web and produce a cited report. Fans out to parallel searchers, cross-checks claims and ranks sources by credibility. Use for market research, literature surveys and competitor analysis.",
    echoes: [
      "Research the topic {topic} in depth on the web and produce a report with citations.",
      "Do a literature survey and competitor analysis for {product}.",
    ],
    nearMisses: ["Fetch {url} and return its title.", "Fix the typos in the report."],
  },
  {
    name: "meeting-minutes",
    description: "Turn a meeting transcript into minutes with decisions and action items.",
    echoes: [
      "Produce minutes from this meeting transcript, listing decisions and action items.",
      "Here is a transcript: {text}\n\nTurn it into meeting minutes with action items.",
    ],
    nearMisses: ["Count the speakers in the transcript.", "Schedule a meeting for thirty minutes."],
  },
  {
    name: "perf",
    description: "Profile slow Python code and optimize its performance.",
    echoes: [
      "Profile the slow Python function in etl.py and optimise it.",
      "Optimize the performance of this slow Python code.",
    ],
    nearMisses: ["Add type hints to the Python code.", "Update the user profile page."],
  },
  {
    name: "a11y",
    description:
      "Check web pages for accessibility problems against WCAG 2.2, covering contrast, keyboard navigation and screen readers.",
    echoes: [
      "Check the checkout page for WCAG accessibility problems.",
      "Audit these pages for accessibility: contrast, keyboard navigation, screen reader support.",
    ],
    nearMisses: ["Take a screenshot of each web page.", "Add a keyboard shortcut for search."],
  },
  {
    name: "commit-message",
    description: "Generate a conventional commit message from the staged diff.",
    echoes: [
      "Write a conventional commit message for the staged diff.",
      "Generate a commit message for these changes.",
    ],
    nearMisses: ["Find the commit that introduced the crash.", "Report how many files the diff touches."],
  },
  {
    name: "contract-review",
    description:
      "Reviews legal contracts and flags risky clauses, such as indemnity, liability caps and termination terms. Not for drafting new contracts.",
    echoes: [
      "Review the attached contract and flag risky clauses.",
      "You are a careful lawyer.\n\n## Task\n\nReview {file}, a legal contract, and flag each risky clause.\n\n## Output\n\nA table with page numbers, sorted by severity.",
    ],
    nearMisses: ["Draft a new contract for a freelancer.", "Convert the contract to plain text."],
  },
  {
    name: "meal-plan",
    description: "Plan a week of meals and build a shopping list.",
    echoes: ["Plan meals for next week and make a shopping list.", "Build a weekly meal plan for two people."],
    nearMisses: ["Sort the shopping list by aisle.", "Plan the sprint for next week."],
  },
  {
    name: "api-docs",
    description: "Generate API reference documentation from source code and OpenAPI specs.",
    echoes: [
      "Generate API reference docs for the billing service from its source code.",
      "Document the API: produce reference documentation from the OpenAPI spec.",
    ],
    nearMisses: ["Call the API and time the response.", "Search the source code for TODO comments."],
  },
  {
    name: "debug",
    description: "Use when encountering any bug, test failure or unexpected behavior, before proposing fixes",
    echoes: [
      "Debug this test failure and explain the unexpected behaviour before proposing a fix.",
      "Look into this bug and its test failure before proposing fixes.",
    ],
    nearMisses: ["Rename the test files.", "Describe the behavior of the cache."],
  },
  {
    name: "clean-data",
    description:
      "Clean and validate CSV datasets through parallel column workers, outlier detection, and a final schema report.",
    echoes: [
      "Clean and validate the CSV dataset at {path}.",
      "Validate customers.csv and clean the dataset. Write the result to out/. Reply with the number of rows that you changed, and nothing else.",
    ],
    nearMisses: [
      "You are one of the parallel column workers. Return the mean of column {n}.",
      "Print the first ten rows of the CSV.",
    ],
  },
];
