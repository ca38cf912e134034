"""The season's page: one HTML file, without scripts, that works offline."""
