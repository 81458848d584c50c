"""The viewer away from the site: in a local window, in one file, and in a notebook."""
