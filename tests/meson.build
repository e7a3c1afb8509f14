catch_main = static_library(
  'catch-main',
  'support/main.cpp',
  dependencies: catch2_dep,
  override_options: ['optimization=0'],
)

catch_dep = declare_dependency(
  compile_args: '-DSIDH_VECTOR_DIR="@0@"'.format(meson.current_source_dir() / 'vectors'),
  include_directories: '.',
  link_with: catch_main,
  dependencies: [catch2_dep, sidh_dep],
)

subdir('catalogue')

# The checks are slow to optimise and gain little by it. They are compiled as two units, since most of the
# time goes on instantiations that they share. The linker takes the catalogue's objects first, so where both
# instantiate a template, the optimised copy runs.
checks = static_library(
  'checks',
  generated_headers,
  'batch/batch_test.cpp',
  'compression/compressed_kem_test.cpp',
  'compression/compression_test.cpp',
  'compression/sender_key_test.cpp',
  'core/integer_test.cpp',
  'core/numbers_test.cpp',
  'core/primitives_test.cpp',
  'core/result_test.cpp',
  'core/secret_scalar_test.cpp',
  'ctidh/parts_test.cpp',
  'curve/curve_test.cpp',
  'curve/kit_test.cpp',
  'curve/domain_test.cpp',
  'curve/search_test.cpp',
  'curve/supersingular_test.cpp',
  'curve/weierstrass_test.cpp',
  'deuring/deuring_test.cpp',
  'deuring/signing_test.cpp',
  'field/big_field_test.cpp',
  'field/big_integer_test.cpp',
  'field/divsteps_test.cpp',
  'field/field_test.cpp',
  'field/runtime_test.cpp',
  'field/text_test.cpp',
  'isogeny/chain_vectors_test.cpp',
  'isogeny/cost_test.cpp',
  'isogeny/isogeny_test.cpp',
  'isogeny/smooth_test.cpp',
  'isogeny/strategy_test.cpp',
  'isogeny/twist_test.cpp',
  'isogeny/worked_example_test.cpp',
  'pairing/pairing_test.cpp',
  'pairing/secret_test.cpp',
  'pairing/smooth_order_test.cpp',
  'protocol/exchange_test.cpp',
  'protocol/hybrid_test.cpp',
  'protocol/identification_test.cpp',
  'protocol/kem_test.cpp',
  'protocol/pke_test.cpp',
  'protocol/rungs_test.cpp',
  'protocol/tutorial_test.cpp',
  'protocol/validation_test.cpp',
  'surface/chain_test.cpp',
  'surface/sqisign_test.cpp',
  'surface/vectors_test.cpp',
  cpp_args: '-DSIDH_PROJECT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [catch_dep.partial_dependency(compile_args: true, includes: true), codegen_dep],
  override_options: ['optimization=0', 'unity=on', 'unity_size=24'],
)

# The arithmetic is mostly assembly, so -Og gives most of the speed. `./run check` tries the other levels.
library_tests = executable(
  'sidh-tests',
  generated_headers,
  catalogue_sources,
  # These run for long enough to repay optimising.
  'batch/chains_test.cpp',
  'ctidh/scheme_test.cpp',
  'deuring/distribution_test.cpp',
  'field/lanes_test.cpp',
  'surface/toy_test.cpp',
  'support/big_field.cpp',
  'support/resources.cpp',
  '../examples/nist/api.cpp',
  link_whole: checks,
  dependencies: [catch_dep, codegen_dep],
  override_options: ['optimization=g'],
)

foreach tag : ['core', 'field', 'curve', 'isogeny', 'pairing', 'surface', 'deuring', 'ctidh', 'protocol', 'nist', 'compression', 'batch']
  test(
    tag,
    library_tests,
    args: ['--warn', 'NoAssertions', '[@0@]'.format(tag)],
    suite: 'library',
    timeout: 900,
  )
endforeach

# Limb counts on either side of each point where some kernel changes its method. The sweep takes them all.
kernel_tests = executable(
  'sidh-kernel-tests',
  'backend/kernels.cpp',
  'backend/oracle.cpp',
  cpp_args: '-DKERNEL_SIZES=2,3,4,7,8,9,11,12,13,32',
  dependencies: [boost_dep, sidh_dep],
  override_options: ['optimization=1'],
)
test('kernels', kernel_tests, args: ['portable', 'ifma-twin'], suite: 'library', timeout: 900)

if get_option('nist_kat_dir') != ''
  test(
    'nist-folder',
    library_tests,
    args: '[nist-folder]',
    env: {'SIDH_NIST_KAT_DIR': meson.project_source_root() / get_option('nist_kat_dir')},
    timeout: 1800,
  )
endif

# Each of these must fail to compile, with a sentence that says why.
refusals = {
  'refused/kem_too_small.cpp': 'too small for a KEM',
  'refused/not_a_basis.cpp': 'their two points are not a basis',
  'refused/other_degrees.cpp': 'needs a set on the degrees 2 and 3',
  'refused/composite_ell.cpp': 'Ell must be a prime',
  'refused/status_of_a_source.cpp': 'must return it as a bool',
}
if host_machine.cpu_family() == 'x86_64'
  refusals += {'refused/beyond_assembly.cpp': 'does not cover this prime'}
endif
refuses_to_compile = find_program('support/refuses_to_compile')
compile = compiler.cmd_array() + [
  '-std=c++20',
  '-I' + (meson.project_source_root() / 'include'),
  '-I' + (meson.current_build_dir() / 'catalogue'),
]
foreach source, message : refusals
  test(
    source,
    refuses_to_compile,
    args: [message, compile, files(source)],
    depends: generated_headers,
    timeout: 300,
  )
endforeach

subdir('codegen')

if get_option('examples')
  python = find_program('python3', required: false, disabler: true)
  subdir('examples')
  subdir('manual')
  subdir('tool')
  if get_option('python_tests')
    subdir('python')
  endif
endif
