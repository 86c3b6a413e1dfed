title: linbook
author: The linbook authors
copyright: "2026"
only_build_toc_files: true
# only_build_toc_files alone would still walk through .venv.
exclude_patterns: [".*", benchmarks, booktools, dist, docs, linbook, node_modules, tests, "*.md"]
bibtex_bibfiles: [book/references.bib]

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath]

latex:
  use_jupyterbook_latex: false

# The launch buttons appear when LINBOOK_REPOSITORY_URL is set: see docs/publishing.md.
repository:
  url: ""
  branch: main

launch_buttons:
  notebook_interface: jupyterlab

sphinx:
  extra_extensions: [sphinx.ext.napoleon]
  local_extensions:
    booktools.site.extension: .
  recursive_update: true
  config:
    language: en
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    myst_heading_anchors: 3
    bibtex_cite_id: "cite-{key}"
    bibtex_default_style: plain
    default_role: literal
    autodoc_typehints: none
    autodoc_default_options: {members: true, exclude-members: family}  # "alias of" breaks in Japanese
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    toc_object_entries_show_parents: hide
    html_theme_options:
      navbar_persistent: []  # without this the menu does not open on a phone
      use_fullscreen_button: false
