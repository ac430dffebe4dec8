name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  AWS_EC2_METADATA_DISABLED: "true"
  NO_GCE_CHECK: "true"

defaults:
  run:
    shell: bash

jobs:
  # The runner has a Docker engine, so the servers are containers.
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: "25", cache: maven }
      - run: sudo apt-get update && sudo apt-get install -y zsh
      # Its conda fetches DuckDB and rclone.
      - run: scripts/test

  images:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        kind: [jvm, native]
    steps:
      - uses: actions/checkout@v4
      - run: docker build -f src/main/docker/Dockerfile.${{ matrix.kind }} -t octa .
      - run: docker run --rm -v "$PWD/examples:/data:ro" octa --compare-folders monday tuesday --include customers.csv

  archive:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: "25", cache: maven }
      - run: scripts/package
      - name: Compare with the unpacked archive
        run: |
          mkdir unpacked && tar -xzf target/octa-*.tar.gz -C unpacked --strip-components=1
          unpacked/bin/octa${{ runner.os == 'Windows' && '.cmd' || '' }} \
            --compare-folders examples/monday examples/tuesday --include customers.csv
      - uses: actions/upload-artifact@v4
        with: { name: "archive-${{ matrix.os }}", path: target/octa-*.tar.gz }

  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: graalvm/setup-graalvm@v1
        with: { distribution: graalvm-community, java-version: "25", cache: maven }
      - run: ./mvnw -B -ntp package -Dnative -Dmaven.test.skip
      - name: Compare with the binary
        run: |
          binary=$(find target -maxdepth 1 \( -name 'octa-runner' -o -name 'octa-runner.exe' \))
          "$binary" --compare-folders examples/monday examples/tuesday --include customers.csv
      - name: Run the integration tests on the binary
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y zsh
          source scripts/lib/test-tools.sh
          scripts/install-test-servers --no-servers "$OCTA_TEST_TOOLS"
          ./mvnw -B -ntp test-compile failsafe:integration-test failsafe:verify -Dnative
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.os }}
          path: |
            target/octa-runner
            target/octa-runner.exe
