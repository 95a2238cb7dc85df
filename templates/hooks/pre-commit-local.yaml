- repo: local
  hooks:
    - id: stilltrue
      name: stilltrue
      entry: stilltrue check --staged --hook
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
      stages: [pre-commit, pre-push, manual]
