"""From the blocks of a document to PDF files. Lengths are in points throughout.

1. Measure. `measuring` turns each block into `pieces` of known height, with the help of `text`,
   `lines`, `pictures` and `cutouts`. The `layout` gives the sizes and the type styles.
2. Place. `pagination` decides where each section starts, and `flow` stacks its pieces on pages.
   `columns` chooses the column breaks, and `zine/` arranges a stapled zine's spreads.
3. Paint. `painter` draws the pages with ReportLab, and `finishing` makes them a reading copy.
4. Impose. `imposition` says which page goes where on a sheet, `sheet_file` puts it there, and
   `job` orders the sheets for the user's printer.
"""
