project = "Rooflines"
html_theme = "furo"
html_static_path = ["_static"]
html_js_files = [("roofline/roofline-playground.js", {"type": "module"})]
