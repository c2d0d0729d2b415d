"""Code that runs in a process of its own, beside OpenTitan's `sim` and `shared` packages."""
