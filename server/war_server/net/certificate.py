"""The server's key and certificate, in one file that is made at the first start."""

import os
import re
import ssl
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from war_protocol.encryption import fingerprint, key_of
from war_server.storage.folder import KEY_FILE
from war_shell import Failure
from war_shell.disk import write_whole

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


class Certificate(NamedTuple):
    """The server's TLS context, and the fingerprint by which players know its key."""

    context: ssl.SSLContext
    fingerprint: str


def open_certificate(folder: Path) -> Certificate:
    """Load the server's key and certificate, making them if there are none.

    The caller must hold the folder's lock. A file that we cannot use is left as it is.
    """
    path = folder / KEY_FILE
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # no session is resumed, so every connection shows the certificate
    try:
        if not os.path.lexists(path):
            write_whole(path, _new_key_and_certificate())
        context.load_cert_chain(path, password="")
        certificate = ssl.PEM_cert_to_DER_cert(_CERTIFICATE.findall(path.read_text("ascii"))[0])
    except (ssl.SSLError, ValueError, IndexError):
        raise Failure(
            f"The server's key, {path}, is damaged. Restore it from a backup, or delete it to get a new one, "
            "which players will be asked to check."
        ) from None
    except OSError as error:
        raise Failure(f"Cannot use {path}: {error.strerror}. Check its folder's free space and permissions.") from None
    return Certificate(context, fingerprint(key_of(certificate)))


def _new_key_and_certificate() -> bytes:
    """Make a key and a self-signed certificate, in PEM.

    The dates are fixed, so that a wrong clock does no harm. RFC 5280 gives the last as meaning "never expires".
    """
    from cryptography import x509  # slow to import, and needed only once
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "War server")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(1970, 1, 1),
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59),
    ).sign(key, hashes.SHA256())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate.public_bytes(Encoding.PEM)
