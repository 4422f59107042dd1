---A second Neovim on an 80-column screen, used as a writer uses it: by keys and by what it shows.
---@class tensaku.test.Editor
---@field private channel integer
local Editor = {}
Editor.__index = Editor

---Starts Neovim on the user's configuration.
---@return tensaku.test.Editor
function Editor.start()
  -- vim.pack asks before it installs, as do long messages, and Neovim answers no request while it waits.
  local agree = "lua vim.o.more = false; vim.fn.confirm = function() return 1 end"
  local channel = vim.fn.jobstart({ vim.v.progpath, "--embed", "--headless", "-n", "--cmd", agree }, { rpc = true })
  local editor = setmetatable({ channel = channel }, Editor)
  editor:await("the end of start-up", function()
    return editor:lua("return vim.v.vim_did_enter") == 1
  end)
  assert(editor:lua("return vim.o.columns") == 80)
  return editor
end

---Starts Neovim, sets the plugin up and opens a file.
---@param file string
---@param options? tensaku.Options
---@return tensaku.test.Editor
function Editor.open(file, options)
  local editor = Editor.start()
  editor:lua("require('tensaku').setup(...)", options or {})
  editor:edit(file)
  return editor
end

---@param code string
---@param ... any
---@return any
function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, "nvim_exec_lua", code, { ... })
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

---Opens a file and waits for the server.
---@param file string
function Editor:edit(file)
  self:lua("vim.cmd.edit(...)", file)
  self:await("the server", function()
    return self:lua("return #vim.lsp.get_clients({ name = 'tensaku', bufnr = 0 })") == 1
  end)
end

---@param what string
---@param condition fun(): any
function Editor:await(what, condition)
  local met = vim.wait(240000, function()
    return condition() and true or false
  end, 20)
  if not met then
    error(("no sign of %s in:\n%s\n%s"):format(what, self:text(), self:lua("return vim.fn.execute('messages')")), 2)
  end
end

---@return string
function Editor:text()
  return self:lua("return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\\n')")
end

---@param text string
function Editor:await_text(text)
  self:await(text, function()
    return self:text() == text
  end)
end

---@param count integer
---@return vim.Diagnostic[]
function Editor:await_findings(count)
  local findings = {}
  self:await(count .. " finding(s)", function()
    findings = self:lua("return vim.diagnostic.get(0)")
    return #findings == count
  end)
  return findings
end

---Presses the keys that open the code actions, and picks the first whose title matches.
---@param keys string
---@param pattern string
function Editor:choose(keys, pattern)
  -- The stock menu waits for a key and answers no request meanwhile, so it is replaced, as picker plugins do.
  self:lua(
    [[
    local pattern = ...
    vim.g.titles = nil
    vim.ui.select = function(items, options, choose)
      vim.g.titles = vim.tbl_map(options.format_item, items)
      vim.g.chosen = vim.iter(ipairs(vim.g.titles)):find(function(_, title) return title:find(pattern) end)
      choose(items[vim.g.chosen])
    end]],
    pattern
  )
  self:type(keys)
  self:await("the menu", function()
    return self:lua("return vim.g.titles ~= nil")
  end)
  assert(self:lua("return vim.g.chosen ~= nil"), pattern .. " is not among " .. vim.inspect(self:lua("return vim.g.titles")))
end

---Presses K and returns the lesson, after checking that its window shows all of it.
---@return string
function Editor:lesson()
  self:type("K")
  self:await("the lesson", function()
    return self:lua("return vim.b.lsp_floating_preview ~= nil")
  end)
  local window = self:lua([[
    vim.cmd.redraw()
    local window = vim.b.lsp_floating_preview
    return {
      text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n"),
      hidden = vim.api.nvim_win_text_height(window, {}).all - vim.api.nvim_win_get_height(window),
    }]])
  assert(window.hidden <= 0, ("%d rows of this lesson are out of sight:\n%s"):format(window.hidden, window.text))
  return window.text
end

---@return string
function Editor:health()
  self:lua("vim.cmd.checkhealth('tensaku')")
  self:await("the health report", function()
    return self:lua("return vim.bo.filetype") == "checkhealth"
  end)
  return self:text()
end

function Editor:quit()
  self:type("<Esc>:qall!<CR>")
  vim.fn.jobwait({ self.channel }, 30000)
end

return Editor
