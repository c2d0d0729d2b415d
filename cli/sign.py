"""Sign a file with the firmware, on the system simulation."""

import argparse

from kplus.api import MLDSA, read_private_key
from kplus.api.calls import LEVELS
from kplus.api.files.keyreading import read_password
from kplus.api.files.output import Output
from kplus.api.files.reading import check_separate
from kplus.api.files.saving import save
from kplus.api.files.sigfile import SIGNATURE
from kplus.api.keys import SEED_BYTES
from kplus.cli.support import signing
from kplus.cli.support.arguments import file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--private",
        type=file,
        required=True,
        metavar="KEY",
        help="PKCS#8 as PEM or DER, or a raw seed or expanded key",
    )
    parser.add_argument(
        "--password-file", type=file, metavar="FILE", help="its first line decrypts the key"
    )
    parser.add_argument("--level", type=int, choices=LEVELS, help="that of a raw seed")
    parser.add_argument("--deterministic", action="store_true", help="instead of hedged")
    signing.add_message(parser)
    parser.add_argument(
        "-o", "--output", type=file, required=True, metavar="SIG", help="for the raw signature"
    )


def run(args: argparse.Namespace) -> int:
    inputs = [path for path in (args.private, args.password_file, args.message) if path]
    check_separate(inputs)
    password = read_password(args.password_file) if args.password_file else None
    key = read_private_key(args.private, password=password, level=args.level)
    output = Output(args.output, SIGNATURE, inputs)
    scheme = MLDSA(key.level, args.backend)
    options = signing.message_options(args)
    signature = scheme.sign(key.private_key, deterministic=args.deterministic, **options)
    signing.report_hashing(scheme, args)
    form = "seed" if len(key.private_key) == SEED_BYTES else "expanded key"
    signing.report(scheme, "signing", f"ML-DSA-{key.level} signing from the {form}")
    save((output, signature))
    return 0
