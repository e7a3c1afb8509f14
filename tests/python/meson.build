# It builds the package with both cores, so it runs alone. Meson would have malloc fill all memory, which slows
# the compiler.
test(
  'python',
  find_program('../../scripts/python'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
  env: {'SIDH_BUILD_DIR': meson.project_build_root(), 'MALLOC_PERTURB_': '0'},
  suite: 'python',
  is_parallel: false,
  timeout: 1800,
)
