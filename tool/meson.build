crypto_dep = dependency('libcrypto', version: '>= 3', required: false, include_type: 'system', disabler: true)
iconv_dep = dependency('iconv', required: false, disabler: true)

subdir('sets')

# One unit, because Boost takes seconds to parse.
tool_commands = static_library(
  'sidh_tool_commands',
  'agree.cpp',
  'catalogue.cpp',
  'graph.cpp',
  'identify.cpp',
  'input/base64.cpp',
  'input/der.cpp',
  'input/dump.cpp',
  'input/file.cpp',
  'input/hex.cpp',
  'input/literal.cpp',
  'input/numbers.cpp',
  'input/records.cpp',
  'input/stored.cpp',
  'inspect.cpp',
  'kem.cpp',
  'keys.cpp',
  'known_answers.cpp',
  'output.cpp',
  'variants/choice.cpp',
  'variants/final_sike.cpp',
  'variants/hashes.cpp',
  'variants/list.cpp',
  'variants/old_sike.cpp',
  'walk.cpp',
  dependencies: [codegen_dep, crypto_dep, iconv_dep],
  link_with: tool_sets,
  override_options: ['unity=on', 'unity_size=64', 'optimization=0'],
  build_by_default: false,
)

sidh_tool = executable(
  'sidh-tool',
  'main.cpp',
  dependencies: [codegen_dep, cli11_dep],
  link_with: tool_commands,
  override_options: ['optimization=0'],
  install: true,
)
