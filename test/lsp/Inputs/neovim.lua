-- Drives Neovim's own client in ToyInstrs.td, and prints what it gets.
local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

local function ask(method, pattern, more)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  return select(2, next(vim.lsp.buf_request_sync(0, method, params, 60000))).result
end

local function run()
  local client
  wait("the server", function()
    client = select(2, next((vim.lsp.get_clients or vim.lsp.get_active_clients)()))
    return client and client.initialized and vim.lsp.buf_is_attached(0, client.id)
  end)
  say("hover:", vim.split(ask("textDocument/hover", "ToyInst").contents.value, "\n")[2])
  local place = ask("textDocument/definition", "ToyInst")[1]
  say("definition:", vim.fn.fnamemodify(vim.uri_to_fname(place.uri), ":t") .. ":" .. place.range.start.line + 1)

  vim.cmd([[%s;ToyInst;/* é😀 */ ToyIsnt;]])
  wait("an error", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  say("diagnostic:", found.lnum + 1 .. ":" .. vim.fn.strchars(vim.fn.getline(10):sub(1, found.col)), found.message)

  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.fn.cursor(found.lnum + 1, found.col + 1)
  vim.lsp.buf.code_action()
  wait("the fix", function() return #vim.diagnostic.get(0) == 0 and not vim.fn.getline(10):find("Isnt") end)
  say("fixed:", vim.fn.getline(10))

  vim.fn.append("$", "def : Pat<(or GPR:$x, GPR:$y), (SUB_ ")
  local labels = vim.tbl_map(function(item) return item.label end,
                             ask("textDocument/completion", [[(SUB_\zs ]]).items)
  table.sort(labels)
  say("completion:", table.concat(labels, " "))
  say("done")
end

local passed, failure = pcall(run)
if not passed then
  say("failed:", failure)
end
vim.cmd(passed and "quitall!" or "cquit")
