# Add to .gitlab-ci.yml. Build the wheel once, as docs/install.md says, and set the CI variable IPUCOST_WHEEL to its URL
# or to its path in your repository. The job needs no Rust.
ipu-costs:
  image: python:3-slim
  script:
    - pip install "$IPUCOST_WHEEL"
    - ipucost check --baseline ipucost.baseline.json --format junit > ipucost.xml
  artifacts:
    when: always
    reports:
      junit: ipucost.xml
