# Add to .gitlab-ci.yml. Set the CI variable IPUCOST_GIT to the URL of ipucost's repository.
ipu-costs:
  image: rust:1
  script:
    - cargo install --locked --git "$IPUCOST_GIT" ipucost
    - ipucost check --baseline ipucost.baseline.json --format junit > ipucost.xml
  artifacts:
    when: always
    reports:
      junit: ipucost.xml
