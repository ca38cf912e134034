"""Referee card games from their logs, even when nobody recorded the hands."""

import lazy_loader

__version__ = "0.3.0"

# Each name in the stub is imported when first used, so that nobody waits for a library that they do not need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
