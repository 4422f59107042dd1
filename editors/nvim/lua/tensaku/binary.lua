---Finds the tensaku program, or builds it from the clone that holds this plugin.
local M = {}

---@class tensaku.BinaryState
---@field path? string The program in use.
---@field building? boolean
---@field problem? string Why there is no program, and what to do.

---What :checkhealth reports. It is empty until `provide` is called.
---@type tensaku.BinaryState
M.state = {}

-- This file is editors/nvim/lua/tensaku/binary.lua in the clone.
local clone = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h")
local folder = vim.fs.joinpath(vim.fn.stdpath("data"), "tensaku")
local built = vim.fs.joinpath(folder, vim.fn.has("win32") == 1 and "tensaku.exe" or "tensaku")
local revision_file = vim.fs.joinpath(folder, "revision")

---@param problem string
local function fail(problem)
  M.state = { problem = problem }
  vim.notify("tensaku: " .. problem, vim.log.levels.ERROR)
end

---The clone's commit, or "" for a copy that Git does not know.
---@param done fun(revision: string)
local function read_revision(done)
  if vim.fn.executable("git") == 0 then
    return done("")
  end
  vim.system(
    { "git", "-C", clone, "rev-parse", "HEAD" },
    { text = true },
    vim.schedule_wrap(function(result)
      done(result.code == 0 and vim.trim(result.stdout) or "")
    end)
  )
end

---@param revision string
---@return boolean
local function is_built(revision)
  return vim.fn.executable(built) == 1
    and vim.fn.filereadable(revision_file) == 1
    and vim.fn.readfile(revision_file)[1] == revision
end

---@param revision string
---@param done fun(path: string)
local function build(revision, done)
  if vim.fn.executable("go") == 0 then
    return fail("the program is not on PATH, and building it needs Go. Install one of the two: see :help tensaku-program")
  end
  M.state = { building = true }
  vim.notify("tensaku: building the program, once. Checking starts by itself.")
  vim.fn.mkdir(folder, "p")
  vim.system(
    { "go", "build", "-o", built, "./lsp/cmd/tensaku" },
    { cwd = clone, env = { CGO_ENABLED = "0" }, text = true },
    vim.schedule_wrap(function(result)
      if result.code ~= 0 or result.signal ~= 0 then
        return fail(("go build failed in %s:\n%s"):format(clone, result.stderr))
      end
      vim.fn.writefile({ revision }, revision_file)
      vim.notify("tensaku: ready.")
      done(built)
    end)
  )
end

---Calls `done` with the program: the one given, the one on PATH, or a build of this clone's commit.
---@param given? string
---@param done fun(path: string)
function M.provide(given, done)
  ---@param path string
  local function use(path)
    M.state = { path = path }
    done(path)
  end
  local found = vim.fn.exepath(vim.fs.normalize(given or "tensaku"))
  if found ~= "" then
    return use(found)
  end
  if given then
    return fail(given .. " is not a program. Correct or remove `path` in setup().")
  end
  M.state = { building = true }
  read_revision(function(revision)
    if is_built(revision) then
      use(built)
    else
      build(revision, use)
    end
  end)
end

return M
