# The C++ in the README and the manual, as one program.
manual = custom_target(
  input: 'extract.py',
  output: 'manual.cpp',
  depfile: 'manual.d',
  command: [python, '@INPUT@', meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
)
excerpt_flags = ['-Wno-shadow', '-Wno-unused']
manual_code = executable('manual', manual, my_set, cpp_args: excerpt_flags, kwargs: example)
test('manual', manual_code, suite: 'examples', timeout: 300)
