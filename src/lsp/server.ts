import {
  type CodeAction,
  CodeActionKind,
  type Connection,
  createConnection,
  DidChangeWorkspaceFoldersNotification,
  ErrorCodes,
  type InitializeResult,
  LSPErrorCodes,
  MessageType,
  type Position,
  ResponseError,
  ShowMessageNotification,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../../package.json";
import { UserError } from "../model/errors.ts";
import { memo } from "../model/lazy.ts";
import { oneLine } from "../report/text.ts";
import type { Client } from "./client.ts";
import { FIX_ALL, type Offer, offersAt, SHOW_REASON, withEdit } from "./code-actions.ts";
import { hoverAt } from "./hover.ts";
import { COMPLETION_TRIGGERS, completionsAt, definitionsAt, prepareRename, renameAt } from "./names.ts";
import { Publisher } from "./publisher.ts";
import { Session, type SessionOptions } from "./session.ts";
import { type Cursor, View } from "./view.ts";

const FILE_START: Position = { line: 0, character: 0 };

const capabilitiesFor = (client: Client): InitializeResult["capabilities"] => ({
  positionEncoding: "utf-16",
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  completionProvider: { triggerCharacters: COMPLETION_TRIGGERS },
  renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL], resolveProvider: true },
  executeCommandProvider: { commands: [SHOW_REASON] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
});

/** A cause that the user can mend reaches them as its one sentence. */
function orRefusal<T>(answer: () => T): T | ResponseError {
  try {
    return answer();
  } catch (error) {
    if (error instanceof UserError) return new ResponseError(LSPErrorCodes.RequestFailed, oneLine(error.message));
    throw error;
  }
}

class Server {
  #client: Client = {};
  #isRunning = false;
  readonly #session: Session;
  readonly #publisher: Publisher;

  constructor(
    private readonly connection: Connection,
    options: SessionOptions,
  ) {
    const warnOnce = memo((message: string) => this.#warn(message));
    this.#session = new Session(options, {
      onChange: () => this.#publisher.soon(),
      onLimit: () => warnOnce("The system will watch no more folders, so a change on disk shows at the next save."),
      onProblem: warnOnce,
    });
    this.#publisher = new Publisher(connection, this.#session, (message) => this.#warn(message));
    this.#followLifeCycle();
    this.#followFiles();
    this.#answerRequests();
    this.#offerActions();
  }

  #warn(message: string): void {
    const params = { type: MessageType.Warning, message: `briefcheck: ${oneLine(message)}` };
    void this.connection.sendNotification(ShowMessageNotification.method, params);
  }

  #change(change: (session: Session) => void, edited?: string): void {
    if (!this.#isRunning) return;
    change(this.#session);
    this.#publisher.soon(edited);
  }

  #followLifeCycle(): void {
    const { connection } = this;
    let folders: readonly string[] = [];
    connection.onInitialize(({ capabilities, clientInfo, workspaceFolders, rootUri }) => {
      this.#client = { ...capabilities, name: clientInfo?.name };
      this.#isRunning = true;
      folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
      return { capabilities: capabilitiesFor(this.#client), serverInfo: { name: "briefcheck", version } };
    });
    connection.onInitialized(() => {
      // The library's own event exists only for clients that announce folders.
      connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) =>
        this.#change((session) =>
          session.changeFolders(
            added.map(({ uri }) => uri),
            removed.map(({ uri }) => uri),
          ),
        ),
      );
      this.#change((session) => session.changeFolders(folders, []));
    });
    connection.onShutdown(() => {
      this.#isRunning = false;
      this.#publisher.stop();
      this.#session.end();
    });
  }

  #followFiles(): void {
    const documents = new TextDocuments(TextDocument);
    documents.onDidChangeContent(({ document }) =>
      this.#change((session) => session.setText(document.uri, document.version, document.getText()), document.uri),
    );
    documents.onDidClose(({ document }) => this.#change((session) => session.close(document.uri)));
    // A commit, or a file system that sends no events, shows no sooner than this.
    documents.onDidSave(({ document }) => this.#change((session) => session.diskChanged(), document.uri));
    this.connection.onDidChangeWatchedFiles(() => this.#change((session) => session.diskChanged()));
    documents.listen(this.connection);
  }

  /** Null outside any project. */
  #at<T>(
    { textDocument: { uri }, position }: TextDocumentPositionParams,
    answer: (cursor: Cursor) => T,
  ): T | ResponseError | null {
    if (!this.#isRunning) return new ResponseError(ErrorCodes.InvalidRequest, "The server is not running.");
    return orRefusal(() => {
      const [open, project] = [this.#session.openFile(uri), this.#session.projectOf(uri)];
      const cursor = open && project && new View(this.#session, project).cursorAt(open, position);
      return cursor ? answer(cursor) : null;
    });
  }

  #answerRequests(): void {
    const { connection } = this;
    connection.onHover((params) => this.#at(params, (cursor) => hoverAt(cursor, this.#client)));
    connection.onDefinition((params) => this.#at(params, definitionsAt));
    connection.onCompletion((params) => this.#at(params, completionsAt));
    connection.onPrepareRename((params) => this.#at(params, prepareRename));
    connection.onRenameRequest((params) =>
      this.#at(params, (cursor) => {
        const { edit, notices } = renameAt(cursor, params.newName, this.#client);
        for (const notice of notices) this.#warn(notice);
        return edit;
      }),
    );
  }

  #offerActions(): void {
    const { connection } = this;
    connection.onCodeAction((params) =>
      this.#at({ ...params, position: params.range.start }, (cursor) => {
        const offers = offersAt(cursor, params);
        const { resolveSupport } = this.#client.textDocument?.codeAction ?? {};
        if (resolveSupport?.properties.includes("edit")) return offers;
        return offers
          .map((offer) => orRefusal(() => withEdit(cursor.view, this.#client, offer)))
          .filter((action): action is CodeAction => !(action instanceof ResponseError));
      }),
    );
    connection.onCodeActionResolve((action) => {
      const { uri }: Offer = action.data;
      const place = { textDocument: { uri }, position: FILE_START };
      return this.#at(place, ({ view }) => withEdit(view, this.#client, action)) ?? action;
    });
    connection.onExecuteCommand(({ command, arguments: [uri, position] = [] }) => {
      if (command !== SHOW_REASON || !this.#session.openFile(uri)) return null;
      void connection.window
        .showDocument({ uri, takeFocus: true, selection: { start: position, end: position } })
        .catch(() => {});
      return null;
    });
  }
}

/** Talks to an editor over standard input and output, until it says `exit` or goes away. */
export function serve(options: SessionOptions): void {
  const connection = createConnection(process.stdin, process.stdout);
  new Server(connection, options);
  connection.listen();
}
