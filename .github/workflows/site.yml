# Publishes the course at https://YOUR-NAME.github.io/YOUR-REPOSITORY/. docs/site.md has the steps.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: "Lessons, such as 1-4,7"
        default: all
      title:
        description: Heading of the front page
        default: Probability with Monopoly
      coach:
        description: Offer advice and win chances during play
        type: boolean
        default: true
      tools:
        description: Include the quiz maker and the gradebook
        type: boolean
        default: true
      pyodide:
        description: "If your school blocks Pyodide's host: the address of Pyodide's .tar.bz2"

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
      - uses: actions/configure-pages@v5
      # The browser's own version of Python, so that the site gets bytecode.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install ".[site]"
      - name: Build the site, with any notebooks, quizzes and boards in classroom/, and the files in classroom/data/
        env:
          LESSONS: ${{ inputs.lessons }}
          TITLE: ${{ inputs.title }}
          COACH: ${{ inputs.coach }}
          TOOLS: ${{ inputs.tools }}
          PYODIDE: ${{ inputs.pyodide }}
        run: |
          options=("--lessons=${LESSONS:-all}" "--title=$TITLE")
          if [ "$COACH" = false ]; then options+=(--no-coach); fi
          if [ "$TOOLS" = false ]; then options+=(--no-tools); fi
          if [ -n "$PYODIDE" ]; then options+=("--pyodide=$PYODIDE"); fi
          if [ -d classroom ]; then options+=(--add classroom); fi
          if [ -d classroom/data ]; then options+=(classroom/data/*); fi
          monolab site _site "${options[@]}"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v4
