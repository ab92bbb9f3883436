"""From the bytes of a text file to its text."""

import numpy as np
from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # of those that fit, the first is right


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows text."""
    matches = from_bytes(content, threshold=np.inf, cp_isolation=ENCODINGS)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise ValueError("The file is not text that we can read. Save it as CSV UTF-8.")
    return str(match)
