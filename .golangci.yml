version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
