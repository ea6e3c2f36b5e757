name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12 # the linters' verdicts depend on their versions
      options: --init --shm-size 1g # an init reaps the tests' orphans, and the browsers need the memory
    steps:
      # Without git, the checkout would be no repository, and .ci/run lists its files.
      - run: apt-get update -qq && apt-get install -qq -y git && git config --system safe.directory '*'
      - uses: actions/checkout@v6
      - run: .ci/run
