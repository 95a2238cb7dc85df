name: stilltrue

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  stilltrue:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: ./
        id: stilltrue
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.stilltrue.outputs.folder }}
        with:
          name: stilltrue
          path: ${{ steps.stilltrue.outputs.folder }}
