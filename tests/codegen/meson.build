# One unit, because Boost is slow to parse. It is optimised because the linker takes cpp_int's
# inline functions from here, for the generator's code too.
codegen_tests = executable(
  'codegen-tests',
  files(
    'command.cpp',
    'expression.cpp',
    'parameter_set.cpp',
    'search.cpp',
    'shipped.cpp',
    'whole_files.cpp',
  ),
  cpp_args: [
    '-DSIDH_GENERATOR="@0@"'.format(sidh_generate.full_path()),
    '-DSIDH_PARAMS_DIR="@0@"'.format(meson.project_source_root() / 'include' / 'sidh' / 'params'),
  ],
  dependencies: [catch_dep, codegen_dep],
  override_options: ['unity=on', 'unity_size=64', 'optimization=1'],
)

test('codegen', codegen_tests, args: '~[regeneration]', depends: sidh_generate, timeout: 600)
test('regeneration', codegen_tests, args: '[regeneration]', depends: sidh_generate, timeout: 600)
