-- Edits the open file through Neovim's own commands, and prints what a user would see.

local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function await(what, is_done)
  assert(vim.wait(60000, is_done, 10), "no " .. what)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[^[^/]*]] .. pattern) > 0, pattern)
end

local function errors(count)
  await("diagnostics", function() return #vim.diagnostic.get(0) == count end)
  for _, it in ipairs(vim.diagnostic.get(0)) do
    say("error:", it.lnum + 1, vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1])
  end
  say("errors:", count)
end

--- Prints the list that `request` would put into the quickfix window.
local function list(title, request)
  local items
  request({ on_list = function(found) items = found.items end })
  await(title, function() return items end)
  say(title, unpack(vim.tbl_map(function(item) return item.lnum .. ":" .. item.col end, items)))
end

local function session()
  errors(2)
  go_to([[\zsarith.adi]])
  vim.cmd("normal! 7lid")
  errors(1)

  go_to([[return \zs%sum]])
  list("definition:", vim.lsp.buf.definition)
  list("references:", function(options) vim.lsp.buf.references(nil, options) end)
  list("symbols:", vim.lsp.buf.document_symbol)

  vim.lsp.buf.hover()
  await("hover", function() return vim.b.lsp_floating_preview end)
  local popup = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
  say("hover:", unpack(vim.api.nvim_buf_get_lines(popup, 0, -1, true)))

  vim.lsp.buf.rename("total")
  await("rename", function() return vim.fn.getline("."):find("total") end)
  say("renamed:", vim.fn.getline(vim.fn.line(".") - 1), vim.fn.getline("."))

  go_to([[call \zs@twic]])
  vim.cmd("normal! 4l")
  local position = vim.lsp.util.make_position_params(0, "utf-16")
  position.position.character = position.position.character + 1
  local client = vim.lsp.get_clients()[1]
  local item = client:request_sync("textDocument/completion", position, 60000, 0).result.items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  say("completed:", vim.fn.getline("."))
  errors(0)
end

vim.schedule(function()
  local is_done, why = pcall(session)
  say(is_done and "done" or why)
  vim.cmd("qall!")
end)
