# Builds the packages for a version tag. This workflow has never been run.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  debian:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with: { name: debian, path: target/*.deb }

  installers:
    strategy:
      matrix:
        include:
          - { os: windows-latest, bundle: nsis, suffix: .exe, features: "" }
          - { os: macos-latest, bundle: dmg, suffix: "", features: "--features metal" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo install --locked tauri-cli --version '^2'
      - run: cargo build --locked --release -p halma-desktop -p halma-cli ${{ matrix.features }}
      - run: python scripts/licences.py --texts > target/third-party-licences.txt
      # Tauri looks for a second program under the target's name.
      - run: cp target/release/halma${{ matrix.suffix }} "target/release/halma-$(rustc --print host-tuple)${{ matrix.suffix }}"
      - run: cargo tauri bundle --bundles ${{ matrix.bundle }} --config packaging/bundle.json
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.bundle }}", path: "target/release/bundle/${{ matrix.bundle }}" }

  cuda:
    runs-on: ubuntu-22.04
    container: nvidia/cuda:12.6.3-devel-ubuntu22.04
    env:
      # The builder has no GPU to ask.
      CUDA_COMPUTE_CAP: "75"
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes curl git
      - uses: dtolnay/rust-toolchain@stable
      - run: scripts/setup
      - run: cargo build --locked --release -p halma-desktop -p halma-cli --features cuda
      - uses: actions/upload-artifact@v4
        with:
          name: cuda
          path: |
            target/release/halma
            target/release/halma-desktop
