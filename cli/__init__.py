"""One module a command: its docstring, `configure(parser)` and `run(args)`."""
