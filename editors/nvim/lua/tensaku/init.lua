local binary = require("tensaku.binary")

local M = {}

---@class tensaku.Options
---@field path? string The tensaku program. By default it is found on PATH, or else built.
---@field filetypes? string[] The file types to check.
---@field settings? table<string, any> The server's settings, as in settings.toml.

---The file types that are checked by default: those that are mostly prose.
---@type string[]
M.filetypes = { "gitcommit", "html", "mail", "markdown", "org", "plaintex", "rst", "tex", "text", "typst" }

---The subcommands of :Tensaku, each giving the server command that it runs.
---@type table<string, fun(): lsp.Command>
local commands = {
  ["fix-all"] = function()
    return { title = "Fix all", command = "tensaku.fixAll", arguments = { vim.uri_from_bufnr(0) } }
  end,
  ["clear-cache"] = function()
    return { title = "Clear the cache", command = "tensaku.clearCache" }
  end,
}

---@return string[]
local function command_names()
  local names = vim.tbl_keys(commands)
  table.sort(names)
  return names
end

---@param name string
local function run_command(name)
  local client = vim.lsp.get_clients({ name = "tensaku", bufnr = 0 })[1]
  if not commands[name] then
    vim.notify("Usage: :Tensaku " .. table.concat(command_names(), " | "), vim.log.levels.ERROR)
  elseif not client then
    vim.notify("tensaku is not checking this buffer. See :checkhealth tensaku", vim.log.levels.WARN)
  else
    client:exec_cmd(commands[name](), { bufnr = 0 })
  end
end

---@param path string
---@param options tensaku.Options
local function enable(path, options)
  vim.lsp.config("tensaku", {
    cmd = { path, "serve" },
    filetypes = options.filetypes or M.filetypes,
    root_markers = { ".tensaku.toml", ".git" },
    -- An empty Lua table would go out as a JSON list.
    settings = { tensaku = vim.tbl_extend("force", vim.empty_dict(), options.settings or vim.empty_dict()) },
    -- The server checks only the changed sentence, so waiting for a pause in typing gains nothing.
    flags = { debounce_text_changes = 0 },
  })
  vim.lsp.enable("tensaku")
end

---Starts checking buffers, as soon as the program is found or built.
---@param options? tensaku.Options
function M.setup(options)
  options = options or {}
  if vim.fn.has("nvim-0.11.2") == 0 then
    vim.notify("tensaku needs Neovim 0.11.2 or later.", vim.log.levels.ERROR)
    return
  end
  for key in pairs(options) do
    if not vim.list_contains({ "path", "filetypes", "settings" }, key) then
      vim.notify(("tensaku: unknown option %q. See :help tensaku.setup()"):format(key), vim.log.levels.WARN)
    end
  end
  vim.api.nvim_create_user_command("Tensaku", function(call)
    run_command(call.args)
  end, {
    nargs = "?",
    desc = "Run a tensaku command",
    complete = function(prefix)
      return vim.tbl_filter(function(name)
        return vim.startswith(name, prefix)
      end, command_names())
    end,
  })
  binary.provide(options.path, function(path)
    enable(path, options)
  end)
end

return M
