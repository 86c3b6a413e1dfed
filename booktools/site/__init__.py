"""The build: the Sphinx extension, one file a feature, and the PDF."""
