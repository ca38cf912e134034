"""Making sure that what was written is on the disk."""

import errno
import os
import sys

if sys.platform != "win32":
    import fcntl

_NOT_SUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)


def sync(descriptor: int) -> None:
    """Return once the file would outlast a power cut. On macOS, `fsync` leaves it in the drive's own cache."""
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_SUPPORTED:  # A network drive may have only `fsync`.
                raise
    os.fsync(descriptor)
