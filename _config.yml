# To publish your own copy, change the title and html.baseurl. See docs/publishing.md.
title: Learn Gin Rummy
author: The ginlib authors

html:
  # The public address, such as https://example.org/gin/. Links made in JupyterLab open there.
  baseurl: ""

# The editions published beside the English one, or [] for none. See docs/translating.md.
languages: [sr]

only_build_toc_files: true

execute:
  execute_notebooks: "off" # ginlib's extension runs the cells

parse:
  myst_enable_extensions: [amsmath, attrs_block, attrs_inline, colon_fence, deflist, dollarmath]

sphinx:
  config:
    # This list replaces Jupyter Book's own, whose extras load icon fonts and remote scripts.
    extensions: [myst_nb, jupyter_book, sphinx_external_toc, ginlib.site.extension]
    html_theme: cardtable
    html_theme_options: {}
    html_copy_source: false
    html_use_index: false
    html_permalinks: false
    myst_heading_anchors: 3
    nb_ipywidgets_js: {}
