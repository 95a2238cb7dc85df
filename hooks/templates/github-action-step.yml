      - uses: @ACTION@
        id: stilltrue
