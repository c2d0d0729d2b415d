workspace(name = "kplus")
