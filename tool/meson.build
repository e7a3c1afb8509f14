# Thirteen sets would take minutes to optimise fully. The arithmetic is mostly assembly, so -Og
# gives most of the speed for the compile time of -O0.
tool_sets = static_library(
  'sidh_tool_sets',
  'sets/p434.cpp',
  'sets/p503.cpp',
  'sets/p610.cpp',
  'sets/p751.cpp',
  'sets/p964.cpp',
  'sets/small_primes.cpp',
  dependencies: sidh_dep,
  override_options: ['optimization=g'],
  build_by_default: false,
)

# One unit, because Boost takes seconds to parse.
tool_commands = static_library(
  'sidh_tool_commands',
  'catalogue.cpp',
  'graph.cpp',
  'identify.cpp',
  'input/file.cpp',
  'inspect.cpp',
  'keys.cpp',
  'known_answers.cpp',
  'output.cpp',
  'walk.cpp',
  dependencies: codegen_dep,
  link_with: tool_sets,
  override_options: ['unity=on', 'unity_size=64', 'optimization=0'],
  build_by_default: false,
)

sidh_tool = executable(
  'sidh-tool',
  'main.cpp',
  dependencies: [sidh_dep, cli11_dep],
  link_with: tool_commands,
  override_options: ['optimization=0'],
  install: true,
)
