- id: compendium
  name: compendium lint
  description: Lint the changed compendium files, resolving their links against the whole package.
  entry: compendium lint --with .
  language: python
  files: (?i)\.(json|ya?ml|db|html?|md|txt)$
  # One run reads the package once; the tool spreads its own work over the cores.
  require_serial: true
