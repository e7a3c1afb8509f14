# For FetchContent and add_subdirectory(): the target sidh::sidh, and nothing to build.
# The project itself is built, tested and installed with Meson.
cmake_minimum_required(VERSION 3.14...3.31)

file(STRINGS include/sidh/core/config.hpp version_line REGEX "#define SIDH_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(sidh VERSION ${version} LANGUAGES CXX)

find_package(Threads REQUIRED)

add_library(sidh INTERFACE)
add_library(sidh::sidh ALIAS sidh)
target_compile_features(sidh INTERFACE cxx_std_20)
target_include_directories(sidh INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(sidh INTERFACE Threads::Threads)
