# shellcheck shell=bash
# Every way to install or to embed the library works.

needs g++ meson ninja-build cmake git xz-utils pkg-config libboost-dev libcli11-dev libssl-dev
