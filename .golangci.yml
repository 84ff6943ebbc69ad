version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, misspell, revive, unconvert]
  settings:
    depguard:
      rules:
        # The host and its components meet only through the contract in tuple.
        host:
          files: ["**/host/**"]
          deny:
            - {pkg: github.com/polystorm/polystorm/shell, desc: the host is handed its components}
            - {pkg: github.com/polystorm/polystorm/adapters, desc: the host is handed its components}
            - {pkg: github.com/polystorm/polystorm/multilang, desc: the host knows no wire protocol}
        components:
          files: ["**/shell/**", "**/adapters/**", "**/multilang/**", "**/acker/**", "**/tuple/**", "**/topology/**"]
          deny:
            - {pkg: "github.com/polystorm/polystorm/host$", desc: components see the host only as a tuple.Output}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
