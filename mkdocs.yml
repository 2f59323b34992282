# The manual's site. scripts/manual builds it, after the API references.
site_name: clframe
site_description: OpenCL for Java, Python and Rust
site_dir: build/manual
# With plain .html addresses the site also opens from a folder.
use_directory_urls: false
strict: true
hooks: [scripts/lib/manual_hooks.py]
extra:
  references: build/references
extra_css: [site.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [content.code.copy, content.tabs.link, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey}

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  # Anchors are spelt as the repository's viewers spell them.
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

nav:
  - Start:
      - Overview: index.md
      - installing.md
      - tutorial.md
      - errors.md
      - tools.md
  - Languages:
      - python.md
      - java.md
      - rust.md
      - c-abi.md
  - Topics:
      - arrays.md
      - algorithms.md
      - kernels.md
      - kernel-modules.md
      - libraries.md
      - ownership.md
      - checks.md
      - tuning.md
      - remote.md
      - performance.md
      - algorithm-performance.md
  - API reference:
      - Python: reference/python/clframe.html
      - Java: reference/java/index.html
      - Rust: reference/rust/clframe/index.html
  - Moving over:
      - from-pyopencl.md
      - from-jocl-and-lwjgl.md
      - from-ocl-and-opencl3.md
  - Inside:
      - architecture.md
      - extending.md
      - releasing.md
      - regenerating.md
      - opencl-yaml.md
      - api-json.md
      - coverage.md
      - glossary.md
