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

foreach folder : ['codegen', 'trust']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
