-- Run in a folder where a.md and b.md conflict, after the settings of the manual.
local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 20), "never saw " .. what)
end

local function marks()
  local found = vim.tbl_map(function(mark)
    return vim.fs.basename(vim.api.nvim_buf_get_name(mark.bufnr)) .. ":" .. mark.code
  end, vim.diagnostic.get())
  table.sort(found)
  return table.concat(found, " ")
end

local function expect_marks(wanted)
  wait_for("the marks '" .. wanted .. "'", function()
    return marks() == wanted
  end)
end

local function wait_for_file(name)
  wait_for(name, function()
    return vim.fn.expand("%:t") == name and #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

vim.cmd.edit("a.md")
expect_marks("a.md:contradiction b.md:contradiction")
local mark = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, mark.lnum, mark.col, mark.end_lnum, mark.end_col, {})
io.stdout:write(marked[1], "\n")

vim.api.nvim_win_set_cursor(0, { mark.lnum + 1, mark.col })
vim.lsp.buf.definition()
wait_for_file("b.md")
io.stdout:write(vim.api.nvim_get_current_line():sub(vim.fn.col(".")), "\n")

vim.api.nvim_set_current_line("- **K-2**: Invoices shall be archived in the finance portal.")
expect_marks("")

-- Closing without saving brings the conflict back.
vim.cmd("buffer a.md | bwipeout! b.md")
expect_marks("a.md:contradiction b.md:contradiction")

-- Neovim offers no watchers on Linux, so this is noticed by polling.
assert(vim.uv.fs_rename("b.md", "c.md"))
expect_marks("a.md:contradiction c.md:contradiction")

vim.ui.input = function(_, answer)
  answer("Two models of kettle")
end
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.startswith(action.title, "Accept")
  end,
})
expect_marks("")
