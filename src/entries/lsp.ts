export { serve } from "../lsp/server.ts";
