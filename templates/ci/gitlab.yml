stilltrue:
  stage: @STAGE@
  image: python:3.13
  needs: []
  inherit:
    default: [tags, interruptible]
  variables:
    STILLTRUE_CACHE_DIR: $CI_PROJECT_DIR/.stilltrue-cache
  cache:
    key: stilltrue
    paths: [.stilltrue-cache]
  before_script:
    - pip install "@SOURCE@"
  script:
    - stilltrue ci --output-dir stilltrue-report
  rules:
@RULES@  artifacts:
    when: always
    paths: [stilltrue-report]
    reports:
      codequality: stilltrue-report/code-quality.json
