      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${SOURCE:?set the variable STILLTRUE_SOURCE to git+URL@REV}"
        env:
          SOURCE: @SOURCE@
      - run: stilltrue ci --output-dir "$RUNNER_TEMP/stilltrue"
        id: stilltrue
