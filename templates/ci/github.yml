name: stilltrue

on:
  pull_request:
  merge_group:
  push:
    branches: [@BRANCH@]

permissions:
  contents: read

jobs:
  stilltrue:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
@STEPS@
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.stilltrue.outputs.folder }}
        with:
          name: stilltrue
          path: ${{ steps.stilltrue.outputs.folder }}
