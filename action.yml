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
    description: >-
      The lowest severity that fails the step (error, warning or never). If empty, the base's
      config says, or else it is error.
    default: ""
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
  judge:
    description: >-
      A model that also reviews the prose: the URL of an OpenAI-compatible endpoint, or claude,
      codex, gemini or copilot if an earlier step installed it. Code is sent to it.
    default: ""
  model:
    description: The judge's model. An endpoint needs one.
    default: ""
  api-key:
    description: The endpoint's key. Without it, as on a fork, the rules run alone.
    default: ""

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
    # In a container, this Python may be missing or may not start. The image's own then serves.
    - id: python
      uses: actions/setup-python@v6
      continue-on-error: true
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install stilltrue
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        STILLTRUE_JUDGE: ${{ inputs.judge }}
      run: |
        # A container mounts this Python at another path than the one that it was built for.
        libraries="${PYTHON%/bin/*}/lib"
        if compgen -G "$libraries/libpython3*.so*" >/dev/null; then
          export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
          printf %s "$LD_LIBRARY_PATH" > "$RUNNER_TEMP/stilltrue-libraries"
        fi
        for python in "$PYTHON" python3 python3.13 python3.12 python3.11 ""; do
          "$python" -I -c 'import sqlite3, ssl, tomllib' 2>/dev/null && break
        done
        if [ -z "$python" ]; then
          echo "::error::stilltrue found no Python that runs here; install Python 3.11 or newer, with venv, in an earlier step"
          exit 2
        fi
        command=$("$python" -I "$GITHUB_ACTION_PATH/scripts/environment.py" "$RUNNER_TEMP/stilltrue-venv")
        echo "command=$command" >> "$GITHUB_OUTPUT"
        # In a container, the expression runner.temp is the host's path.
        echo "cache=$RUNNER_TEMP/stilltrue-cache" >> "$GITHUB_OUTPUT"

    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.install.outputs.cache }}
        key: stilltrue-${{ runner.os }}-${{ github.sha }}
        restore-keys: stilltrue-${{ runner.os }}-

    - id: check
      name: Check comments and docs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ steps.install.outputs.command }}
        STILLTRUE_BASE: ${{ inputs.base }}
        STILLTRUE_FAIL_ON: ${{ inputs.fail-on }}
        STILLTRUE_PATHS: ${{ inputs.paths }}
        STILLTRUE_OUTPUTS: ${{ inputs.outputs }}
        STILLTRUE_AUDIT: ${{ inputs.audit }}
        STILLTRUE_JUDGE: ${{ inputs.judge }}
        STILLTRUE_MODEL: ${{ inputs.model }}
        STILLTRUE_API_KEY: ${{ inputs.api-key }}
      run: |
        if [ -f "$RUNNER_TEMP/stilltrue-libraries" ]; then
          export LD_LIBRARY_PATH="$(cat "$RUNNER_TEMP/stilltrue-libraries")"
        fi
        # In a container the checkout is another user's. It is trusted for this step alone, in a
        # global config because older gits read safe.directory from nowhere else.
        if ! git rev-parse --git-dir >/dev/null 2>&1; then
          top=$(pwd -P)
          while [ -n "$top" ] && [ ! -e "$top/.git" ]; do top=${top%/*}; done
          settings="$RUNNER_TEMP/stilltrue-gitconfig"
          : > "$settings"
          git config --file "$settings" include.path "${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"
          git config --file "$settings" safe.directory "${top:-/}"
          export GIT_CONFIG_GLOBAL="$settings"
        fi
        export STILLTRUE_CACHE_DIR="$RUNNER_TEMP/stilltrue-cache"
        "$COMMAND" ci --output-dir "$RUNNER_TEMP/stilltrue"

    # The action that both restores and saves does not save after a failure.
    - uses: actions/cache/save@v5
      if: ${{ !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      with:
        path: ${{ steps.install.outputs.cache }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
