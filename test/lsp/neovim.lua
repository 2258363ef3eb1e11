-- Works through a project as a user would, and prints what Neovim showed as JSON.
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "never saw " .. what)
end

local function has(file, code)
  local buffer = vim.fn.bufnr(vim.fs.abspath(file))
  return buffer > 0 and vim.iter(vim.diagnostic.get(buffer)):find(function(found) return found.code == code end) or nil
end

local function go(file, words)
  vim.cmd.drop(file)
  wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. words) > 0, words)
end

local function act(matches)
  vim.lsp.buf.code_action({ apply = true, filter = matches })
end

local host, ship = ".claude/skills/review-code/SKILL.md", ".claude/skills/ship/SKILL.md"
local notes, writer = ".claude/skills/record-notes/SKILL.md", ".claude/agents/writer.md"
vim.o.hidden = true

go(host, "Task(")
wait_for("the echo", function() return has(host, "brief-echoes-host") end)

vim.lsp.buf.hover()
wait_for("a hover", function() return vim.b.lsp_floating_preview ~= nil end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false), "\n")

act(function(action) return action.title:find("^Accept brief%-echoes%-host") end)
wait_for("the cursor in the comment", function() return vim.api.nvim_get_current_line():find("ignore") and vim.fn.col(".") > 10 end)
vim.cmd("normal! iit is meant")
wait_for("acceptance", function() return not has(host, "brief-echoes-host") end)
seen.accepted = vim.api.nvim_get_current_line()
vim.cmd("normal! dd")
wait_for("the echo again", function() return has(host, "brief-echoes-host") end)

act(function(action) return action.isPreferred end)
wait_for("a guard", function() return vim.api.nvim_get_current_line():find("Do not load") end)

go(notes, "description")
vim.fn.append(2, "disable-model-invocation: true")
wait_for("a finding in a closed file", function() return has(writer, "unreachable-skill") end)
vim.cmd("3delete")
wait_for("it go", function() return not has(writer, "unreachable-skill") end)

go(ship, "record-notes")
vim.cmd("s/record-notes/recrod-notes/")
wait_for("a missing name", function() return has(ship, "dangling-reference") end)
local found = has(ship, "dangling-reference")
seen.marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
vim.cmd("s/recrod-notes/record-notes/")

go(ship, "record-notes")
local completion = vim.lsp.buf_request_sync(0, "textDocument/completion", vim.lsp.util.make_position_params(0, "utf-16"), 30000)
seen.completions = vim.tbl_map(function(item) return item.label end, select(2, next(completion)).result.items)

vim.lsp.buf.definition()
wait_for("the definition", function() return vim.fn.expand("%:.") == notes end)
vim.lsp.buf.rename("write-news")
wait_for("the move", function() return vim.fn.expand("%:.") == ".claude/skills/write-news/SKILL.md" end)
vim.cmd("silent wall")

io.stdout:write(vim.json.encode(seen))
