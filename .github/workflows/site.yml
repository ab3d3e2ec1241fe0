# Publishes the course at https://YOUR-NAME.github.io/YOUR-REPOSITORY/. docs/site.md has the steps.
name: Publish the site

on:
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/configure-pages@v6
      # The browser's own version of Python, so that the site gets bytecode.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install ".[site]"
      - name: Build the site, with the choices in classroom/site.toml and the files in classroom/
        run: |
          options=()
          if [ -d classroom ]; then options+=(--add classroom); fi
          if [ -d classroom/data ]; then options+=(classroom/data/*); fi
          monolab site _site "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v5
