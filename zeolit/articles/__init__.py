"""Finding, downloading and reading articles. Every reader gives one `Document`."""
