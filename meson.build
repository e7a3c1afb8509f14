project(
  'sidh',
  'cpp',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=3'],
)

compiler = meson.get_compiler('cpp')
warnings = ['-Wconversion', '-Wshadow']
# Here it means that a vector crosses a call wrongly. On 32-bit Arm it is a remark on old compilers.
if host_machine.cpu_family() == 'x86_64'
  warnings += '-Werror=psabi'
endif
add_project_arguments(compiler.get_supported_arguments(warnings), language: 'cpp')

# Only batches start threads.
sidh_dep = declare_dependency(include_directories: 'include', dependencies: dependency('threads'))
meson.override_dependency('sidh', sidh_dep)

if get_option('python')
  subdir('python')
  subdir_done()
endif

# A missing dependency is a disabler, which drops the targets that need it and no others.
generator_option = get_option('generator').disable_auto_if(meson.is_subproject())
boost_dep = disabler()
if generator_option.allowed()
  # Only its headers are needed. From 1.9.1, Meson finds Boost only if its libraries are there too.
  boost_dep = dependency('boost', required: false, include_type: 'system', disabler: true)
  if not boost_dep.found() and compiler.has_header('boost/multiprecision/cpp_int.hpp', required: generator_option)
    boost_dep = declare_dependency()
  endif
endif
cli11_dep = dependency('CLI11', required: generator_option, include_type: 'system', disabler: true)

if boost_dep.found() and cli11_dep.found()
  subdir('codegen')
  meson.override_find_program('sidh-generate', sidh_generate)
else
  sidh_generate = disabler()
  codegen_dep = disabler()
endif

if meson.is_subproject()
  subdir_done()
endif

subdir('packaging')

if get_option('examples')
  subdir('examples')
  subdir('tool')
endif

benchmark_dep = dependency('benchmark', required: get_option('benchmarks'), disabler: true)
if get_option('benchmarks').allowed()
  subdir('benchmarks')
endif

tests_option = get_option('tests').require(
  boost_dep.found() and cli11_dep.found(),
  error_message: 'the tests need the generator, and so Boost and CLI11',
)
catch2_dep = dependency('catch2', required: tests_option, include_type: 'system')
if catch2_dep.found()
  subdir('tests')
endif
