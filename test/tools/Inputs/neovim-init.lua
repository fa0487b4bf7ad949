vim.lsp.config("kopt", { cmd = { "kopt-lsp" }, filetypes = { "mlir" } })
vim.lsp.enable("kopt")
