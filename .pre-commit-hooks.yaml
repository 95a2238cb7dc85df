# A change can make a comment stale in any file, even by only deleting one, so both always run.
# pre-commit hides the output of a hook that passes, warnings included, unless it is verbose.
- id: stilltrue
  name: stilltrue
  description: Blocks a change that makes a comment or a document untrue.
  entry: stilltrue check --staged --hook
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: stilltrue-audit
  name: stilltrue audit
  description: Reports every stale comment and document, however old.
  entry: stilltrue check
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
