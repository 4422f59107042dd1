local M = {}

---@param path string
local function check_version(path)
  local started, process = pcall(vim.system, { path, "--version" }, { text = true })
  if not started then
    return vim.health.error(("%s cannot be run: %s"):format(path, process), "Use the build for this system and processor.")
  end
  local result = process:wait(10000)
  if result.code == 0 then
    vim.health.ok(path)
    vim.health.info(vim.trim(result.stdout))
  else
    vim.health.error(("%s --version failed: %s"):format(path, result.stderr), "Install tensaku again.")
  end
end

local function check_servers()
  local clients = vim.lsp.get_clients({ name = "tensaku" })
  for _, client in ipairs(clients) do
    vim.health.ok(("Checking %d buffer(s) in %s"):format(vim.tbl_count(client.attached_buffers), client.root_dir or "no project"))
  end
  if #clients == 0 then
    vim.health.info("No server is running. One starts with the first buffer of a checked type.")
  end
  vim.health.info("File types: " .. table.concat(vim.lsp.config.tensaku.filetypes or {}, ", "))
  vim.health.info("Log: " .. vim.lsp.log.get_filename())
end

function M.check()
  vim.health.start("tensaku")
  local state = require("tensaku.binary").state
  if state.problem then
    vim.health.error(state.problem)
  elseif state.building then
    vim.health.warn("The program is being built. Checking starts when it is ready.")
  elseif state.path then
    check_version(state.path)
    check_servers()
  else
    vim.health.error("The plugin is not set up.", 'Call require("tensaku").setup() in Neovim 0.11.2 or later.')
  end
end

return M
