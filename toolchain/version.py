"""The version of kplus, which the package, the command line and the bundle all take from here."""

VERSION = "0.2.0.dev0"
