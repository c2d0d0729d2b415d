"""The peers' sources. They are folders of one Rust crate, which cargo gets and never builds."""

import shutil
import tempfile
from pathlib import Path

from kplus.toolchain.cache import memo
from kplus.toolchain.tools import ToolError, copy_tree, run_tool

NAME, VERSION = "aws-lc-sys", "0.48.0"

# A package that exists only to depend on the crate. The empty workspace keeps cargo from looking
# for one in the folders above.
_MANIFEST = f"""
[package]
name = "kplus-peers"
version = "0.0.0"
edition = "2021"

[lib]
path = "unused.rs"

[dependencies]
{NAME} = {{ version = "={VERSION}", default-features = false }}

[workspace]
"""


def _download(out: Path, folder: str) -> None:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise ToolError(
            f"the peers come from the crate {NAME} {VERSION}, and cargo is not on PATH; "
            "install Rust's toolchain, or leave out --peers"
        )
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "Cargo.toml").write_text(_MANIFEST)
        try:
            # Without the option, this one command of cargo's would ignore the user's mirror.
            run_tool([cargo, "vendor", "--respect-source-config", "crates"], cwd=Path(scratch))
        except ToolError as error:
            raise ToolError(f"cargo could not get {NAME} {VERSION}:\n{error}") from None
        source = Path(scratch, "crates", NAME, folder)
        if not source.is_dir():
            raise ToolError(f"the crate {NAME} {VERSION} that cargo gave has no folder {folder}")
        copy_tree(source, out)


def crate_folder(folder: str) -> Path:
    """A copy of a folder of the crate, in the cache. cargo is needed only if it is not there."""
    return memo(_download, NAME, [], folder=folder)
