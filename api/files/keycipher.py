"""Encrypted PKCS#8, by RFC 8018's PBES2.

cryptography decrypts only a key that it can also load, and it loads no expanded key. So the
parameters are read here, and its primitives do the work.
"""

from typing import Any

from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import hashes, padding
from cryptography.hazmat.primitives.ciphers import Cipher, modes
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from pyasn1.type import univ
from pyasn1_modules import rfc5958, rfc7914, rfc8018

from kplus.api.files.keyder import decoded
from kplus.gen.errors import KplusError

MOST_ITERATIONS = 10_000_000
MOST_SCRYPT_COST = 2**23  # N r p. It takes up to 1 GiB of memory.

_HASHES = {
    rfc8018.id_hmacWithSHA1: hashes.SHA1(),
    rfc8018.id_hmacWithSHA224: hashes.SHA224(),
    rfc8018.id_hmacWithSHA256: hashes.SHA256(),
    rfc8018.id_hmacWithSHA384: hashes.SHA384(),
    rfc8018.id_hmacWithSHA512: hashes.SHA512(),
}
# Each cipher, with the bytes of its key.
_CIPHERS = {
    rfc8018.aes128_CBC_PAD: (AES, 16),
    rfc8018.aes192_CBC_PAD: (AES, 24),
    rfc8018.aes256_CBC_PAD: (AES, 32),
    rfc8018.des_EDE3_CBC: (TripleDES, 24),
}


def _unsupported(what: str, identifier: Any) -> KplusError:
    return KplusError(
        f"the key is encrypted with {what} that kplus does not read "
        f"({identifier['algorithm']!s:.60}); it reads PBES2 with PBKDF2 or scrypt, "
        "and AES or triple DES in CBC mode"
    )


def _parameters(identifier: Any, structure: Any) -> Any:
    given = identifier["parameters"]
    parameters = decoded(bytes(given), structure) if given.isValue else None
    if parameters is None:
        raise KplusError("the parameters of its encryption are damaged")
    return parameters


def _derivation(identifier: Any, length: int) -> PBKDF2HMAC | Scrypt:
    if identifier["algorithm"] == rfc7914.id_scrypt:
        given = _parameters(identifier, rfc7914.Scrypt_params())
        names = "costParameter", "blockSize", "parallelizationParameter"
        n, r, p = (int(given[name]) for name in names)
        if n * r * p > MOST_SCRYPT_COST:
            raise KplusError(f"its scrypt has N r p past the limit of {MOST_SCRYPT_COST:,}")
        return Scrypt(bytes(given["salt"]), length, n, r, p)
    if identifier["algorithm"] != rfc8018.id_PBKDF2:
        raise _unsupported("a key derivation", identifier)
    given = _parameters(identifier, rfc8018.PBKDF2_params())
    if given["prf"]["algorithm"] not in _HASHES:
        raise _unsupported("a hash", given["prf"])
    if given["iterationCount"] > MOST_ITERATIONS:
        raise KplusError(f"its PBKDF2 has more than the limit of {MOST_ITERATIONS:,} iterations")
    function, salt = _HASHES[given["prf"]["algorithm"]], bytes(given["salt"].getComponent())
    return PBKDF2HMAC(function, length, salt, int(given["iterationCount"]))


def decrypted(encrypted: Any, password: bytes) -> Any:
    """The OneAsymmetricKey in an EncryptedPrivateKeyInfo."""
    scheme = encrypted["encryptionAlgorithm"]
    if scheme["algorithm"] != rfc8018.id_PBES2:
        raise _unsupported("a scheme, such as PBES1 or that of PKCS#12,", scheme)
    parts = _parameters(scheme, rfc8018.PBES2_params())
    cipher = parts["encryptionScheme"]
    if cipher["algorithm"] not in _CIPHERS:
        raise _unsupported("a cipher", cipher)
    algorithm, length = _CIPHERS[cipher["algorithm"]]
    mode = modes.CBC(bytes(_parameters(cipher, univ.OctetString())))
    try:
        keyed = algorithm(_derivation(parts["keyDerivationFunc"], length).derive(password))
        decryptor = Cipher(keyed, mode).decryptor()
        unpadder = padding.PKCS7(keyed.block_size).unpadder()
        padded = decryptor.update(bytes(encrypted["encryptedData"])) + decryptor.finalize()
        info = decoded(unpadder.update(padded) + unpadder.finalize(), rfc5958.OneAsymmetricKey())
    except (ValueError, TypeError, MemoryError):
        info = None
    if info is None:
        raise KplusError("the password is wrong, or the encrypted key is damaged")
    return info
