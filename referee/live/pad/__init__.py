"""The entries that are open at a table, as choices to tap. A screen can show them without knowing any rule."""
