- id: compendium
  name: compendium lint
  description: Lint the changed compendium files, resolving their links against the whole package.
  entry: compendium lint --with .
  language: python
  # Sources and pages, and the files of a LevelDB pack.
  files: (?i)\.(json|ya?ml|db|x?html?|md|markdown|txt)$|(^|/)(\d+\.(ldb|sst|log)|CURRENT|MANIFEST-\d+)$
  # One run reads the package once; the tool spreads its own work over the cores.
  require_serial: true
