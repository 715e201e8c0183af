site_name: morph
site_description: Russian morphology and term matching for Python
site_dir: build/site
use_directory_urls: false # so that the pages also open from disk

theme:
  name: material
  font: false # the site loads nothing from other hosts
  icon:
    logo: material/alphabetical-variant
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
extra:
  generator: false
extra_css:
  - manual.css

nav:
  - Home: index.md
  - Tasks:
      - Lemmatise and tag: lemmas.md
      - Search: search.md
      - Monitor names: monitoring.md
      - Moderate: moderation.md
      - Fill in documents: documents.md
  - Reference:
      - Glossary and tags: grammar.md
      - Dictionary: dictionary.md
      - Tokens and sentences: tokens.md
      - Phrases, names and numbers: phrases.md
      - Matcher: matcher.md
      - Term lists: term-lists.md
      - The command: command.md
      - Many texts: many-texts.md
      - Moving from pymorphy3: pymorphy3.md
      - Compiling a dictionary: sources.md
      - Limits: limits.md
  - API:
      - Dictionary and its results: api/dictionary.md
      - Matcher and its results: api/matcher.md
      - Errors: api/errors.md
  - About:
      - Performance: performance.md
      - Accuracy: accuracy.md
      - Changelog: changelog.md
      - Licences of the data: licences.md
  - For developers:
      - Contributing: contributing.md
      - Design: design.md
      - Training and evaluation: training.md
      - File format: format.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks:
  - tools/manual/hooks.py
watch: [morph, CHANGELOG.md, CONTRIBUTING.md, dicts/LICENSE.md]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search:
      lang: [en, ru]
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false # read the sources, so that nothing has to be built
            filters: ["!^_"]
            group_by_category: false
            inherited_members: true
            line_length: 76
            members_order: source
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
