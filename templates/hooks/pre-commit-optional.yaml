- repo: local
  hooks:
    - id: stilltrue
      name: stilltrue
      # Only a finding stops the commit. Where stilltrue is not installed, it goes through.
      entry: >-
        sh -c '
@COMMAND@'
      language: system
      pass_filenames: false
      always_run: true
      verbose: true
      stages: [pre-commit, pre-push, manual]
