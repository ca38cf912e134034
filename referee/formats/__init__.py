"""Text to logs and back. Each format has a module here, and is recognised by its content."""
