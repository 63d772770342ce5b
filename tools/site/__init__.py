"""The parts of the website. `tools.build_site` puts them together, and docs/website.md describes the result."""
