"""The workbench: take a request, call the library, render a page."""
