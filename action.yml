name: stilltrue
description: Fails a pull request that makes a comment or a document untrue, and writes a report.
branding:
  icon: message-square
  color: green

inputs:
  base:
    description: >-
      The branch, tag or commit to compare with. Taken from the event if empty.
      "none" judges the whole repository.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (error, warning or never).
    default: error
  paths:
    description: Report only findings under these paths, one a line.
    default: ""
  outputs:
    description: The files to write, out of report, sarif, facts and json; or none.
    default: report sarif facts json
  audit:
    description: >-
      Whether the files cover the whole repository rather than the change (always, never, or
      auto for pushes to the default branch). This fetches all history.
    default: auto
  working-directory:
    description: Where the repository is checked out.
    default: .

outputs:
  folder:
    description: The folder that holds the files below.
    value: ${{ steps.check.outputs.folder }}
  report:
    description: The path of the HTML report.
    value: ${{ steps.check.outputs.report }}
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif }}
  facts:
    description: The path of the fact file for coding agents.
    value: ${{ steps.check.outputs.facts }}
  json:
    description: The path of the result as JSON, which `stilltrue report --from` reads.
    value: ${{ steps.check.outputs.json }}
  errors:
    description: The number of errors.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warnings }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install stilltrue
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        command=$("$PYTHON" -I "$GITHUB_ACTION_PATH/scripts/environment.py" "$RUNNER_TEMP/stilltrue-venv")
        echo "command=$command" >> "$GITHUB_OUTPUT"

    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/stilltrue-cache
        key: stilltrue-${{ runner.os }}-${{ github.sha }}
        restore-keys: stilltrue-${{ runner.os }}-

    - id: check
      name: Check comments and docs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ steps.install.outputs.command }}
        STILLTRUE_CACHE_DIR: ${{ runner.temp }}/stilltrue-cache
        STILLTRUE_BASE: ${{ inputs.base }}
        STILLTRUE_FAIL_ON: ${{ inputs.fail-on }}
        STILLTRUE_PATHS: ${{ inputs.paths }}
        STILLTRUE_OUTPUTS: ${{ inputs.outputs }}
        STILLTRUE_AUDIT: ${{ inputs.audit }}
      run: |
        "$COMMAND" ci --output-dir "$RUNNER_TEMP/stilltrue"
