"""Sphinx's settings for the website. tools/build_site.py adds the lessons, the script and the data's credits."""

project = html_title = "Pattern recognition"
author = "the course's maintainers"

extensions = ["myst_nb", "sphinx-mathjax-offline", "tools.site.formulas"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
myst_heading_slug_func = "tools.site.anchors.as_in_jupyter"
nb_execution_mode = "off"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    # Anything here brings a second header, with a second search box and toggles that take over from the visible ones.
    "navbar_persistent": [],
}
html_copy_source = False
html_show_copyright = False
html_static_path = ["static"]
html_css_files = ["viewer.css", "site.css"]
html_js_files = ["site.js"]
