"""ReportLab turns blocks into pages, and pikepdf turns pages into sheets."""
