- repo: @URL@
  rev: "@REV@"
  hooks:
    - id: stilltrue
