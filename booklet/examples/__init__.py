"""Table files that ship as examples, and can be given by name."""
