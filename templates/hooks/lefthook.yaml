stilltrue:
  # Only a finding stops the commit. Where stilltrue is not installed, it goes through.
  run: >-
@COMMAND@
