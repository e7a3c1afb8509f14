# Nothing here is built by default: `./run bench` asks for what it needs.
compared_rows = static_library(
  'compared_rows',
  ['ctidh.cpp', 'p434.cpp', 'p503.cpp', 'p610.cpp', 'p751.cpp'],
  dependencies: sidh_dep,
  build_by_default: false,
)

executable(
  'sidh-compare',
  ['compare.cpp', 'reference.cpp'],
  dependencies: [sidh_dep, compiler.find_library('dl', required: false)],
  link_with: compared_rows,
  build_by_default: false,
)

p248 = custom_target(
  output: 'p248.hpp',
  command: [sidh_generate, '--prime', '5*2^248-1', '--name', 'p248', '--force', '--out', '@OUTDIR@'],
)
executable('beside-python', 'beside_python.cpp', p248, dependencies: sidh_dep, build_by_default: false)

header = get_option('bench_header')
header_arguments = []
if header != ''
  type_name = ''
  foreach word : import('fs').stem(header).split('_')
    type_name += word.substring(0, 1).to_upper() + word.substring(1)
  endforeach
  configure_file(
    input: 'renamed_header.hpp.in',
    output: 'renamed_header.hpp',
    configuration: {'TYPE': type_name, 'HEADER': header},
  )
  header_arguments = ['-DSIDH_BENCH_HAS_HEADER']
endif
header_rows = static_library(
  'header_rows',
  'generated_header.cpp',
  cpp_args: header_arguments,
  dependencies: sidh_dep,
  build_by_default: false,
)

executable(
  'sidh-bench',
  ['bench.cpp', 'counts.cpp', 'other_schemes.cpp', 'p751_cln.cpp', 'research_sets.cpp', 'surfaces.cpp'],
  ['papers/costello_longa_naehrig.cpp', 'papers/de_feo_jao_plut.cpp'],
  ['papers/faz_hernandez.cpp', 'papers/faz_hernandez_ladders.cpp', 'papers/zanon.cpp'],
  cpp_args: '-DSIDH_VECTOR_DIR="@0@"'.format(meson.project_source_root() / 'tests/vectors'),
  dependencies: [sidh_dep, benchmark_dep],
  link_with: [compared_rows, header_rows],
  build_by_default: false,
)
