"""Page formats, type styles and the Jinja2 templates that word the pages."""
