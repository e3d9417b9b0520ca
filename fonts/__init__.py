"""Open-licensed TrueType fonts, unmodified, each beside its licence."""
