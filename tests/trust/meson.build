# The jobs of `./run check`. Each is a command of stages/STAGE.sh, which says what it shows.
#
# `always` has every kind of check, and CI runs it. `sweep` repeats them on further compilers, flags and sizes.
# The long jobs come first, so that no core waits at the end.
project('sidh-checks', meson_version: '>= 0.61')

gcc = 'g++-12'
clang = 'clang++-19'
arm_gcc = 'aarch64-linux-gnu-g++-12'
arm_clang = [clang, '--target=aarch64-linux-gnu']

sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-D_GLIBCXX_ASSERTIONS']
frames = ['-fno-omit-frame-pointer', '-fstack-protector-all']
lto = ['-flto', '-fuse-ld=lld-19']
adx = 'x86-64-adx'

# Limb counts on either side of each point where some assembly changes its method.
few_sizes = '-DKERNEL_SIZES=2,3,4,7,11,12,13,16,23,32'

always = {
  'tidy': {
    'python': ['on_unit', 'with_python', 'python'],
    'sets': ['on_unit', 'tidy', 'sets'],
    'examples': ['on_unit', 'with_library', 'examples'],
    'tests': ['on_unit', 'tidy', 'tests'],
    'programs': ['on_unit', 'tidy', 'programs'],
    'benchmarks': ['on_unit', 'tidy', 'benchmarks'],
    'codegen': ['on_unit', 'tidy', 'codegen'],
    'codegen-tests': ['on_unit', 'tidy', 'codegen-tests'],
    'tool': ['on_unit', 'tidy', 'tool'],
    'alone': ['on_unit', 'tidy', 'alone'],
    # g++ builds the other files with -Werror anyway: in `./run test`, or in another stage.
    'gcc-benchmarks': ['on_unit', 'gcc_warnings', 'benchmarks'],
    'gcc-sets': ['on_unit', 'gcc_warnings', 'sets', '^benchmarks/'],
    'gcc-programs': ['on_unit', 'gcc_warnings', 'programs'],
    'gcc-alone': ['on_unit', 'gcc_warnings', 'alone', '^benchmarks/|packaging|wiping'],
  },
  'headers': {
    'alone-clang': ['each_alone_after_core'],
    'macro-names': ['no_macro_names'],
    'include-order': ['include_order'],
    'light-includes': ['light_includes'],
  },
  'constant-time': {
    'gcc-O2-ctidh': ['ctidh', adx, gcc, '-O2'],
    'clang-Os-ctidh': ['ctidh', adx, clang, '-Os'],
    'control-gcc': ['control', adx, gcc, '-O2'],
    'gcc-O2-adx': ['taint', adx, gcc, '-O2'],
    'clang-Os-portable': ['taint', 'portable', clang, '-Os'],
    'clang-Os-fields': ['fields', clang, '-Os'],
    'gcc-O2-smooth': ['chains', 'smooth', adx, gcc, '-O2'],
    'clang-Os-surface': ['chains', 'surface', 'portable', clang, '-Os'],
    'clang-Os-lanes': ['lanes', clang, '-Os'],
  },
  'builds': {
    'gcc-O0-sanitizers': ['known_answers', gcc, '-O0', sanitize, frames, '-fPIC'],
    'clang-Os-intel-older-processors': ['older_processors', clang, '-Os', '-masm=intel', '-fno-exceptions'],
    's390x-big-endian': ['cross', 's390x-linux-gnu', 'qemu-s390x', '-O1'],
    'arm-32-bit': ['cross', 'arm-linux-gnueabihf', 'qemu-arm', '-O1'],
    'aarch64-kernels-gcc-O2-few': ['aarch64_kernels', arm_gcc, '-O2', few_sizes],
    'tables-gcc': ['for_linux', gcc, '-O2'],
    'macos-x86-64-O2': ['for_macos', 'x86_64', 'x86_64', '-O2'],
    'macos-arm64-O2': ['for_macos', 'arm64', 'aarch64', '-O2'],
  },
  'compilers': {
    'newest-gcc-O2-answers': ['newest', 'gcc', 'answers', '-O2'],
    'newest-clang-O2-batches': ['newest', 'clang', 'batches', '-O2'],
    'newest-gcc-module': ['newest', 'gcc', 'module'],
    'control': ['control'],
  },
  'flags': {
    'gcc-Os-fast-math': ['unusual', gcc, '-Os', '-ffast-math', '-masm=intel'],
    'clang-O1-fast-math': ['unusual', clang, '-O1', '-ffast-math', '-mno-evex512'],
    'memory-sanitizer': ['memory_sanitizer'],
  },
  'secrets': {
    'dead-stack-gcc-O0': ['build_and_run', 'dead_stack', gcc, '-O0'],
    'dead-stack-lanes-clang-O2': ['build_and_run', 'dead_stack_lanes', clang, '-O2'],
    'wiping': ['build_and_run', 'wiping', clang, '-O3', lto],  # the likeliest to drop a wipe as a dead store
    'signing-gcc-O2': ['build_and_run', 'signing_secrets', gcc, '-O2'],
    'ctidh-clang-O2': ['build_and_run', 'ctidh_secrets', clang, '-O2'],
    'ifma-frames-gcc': ['ifma_frames', gcc],
  },
  'fuzz': {
    'decoders': ['seeded', 'decoders', '10000'],
    'expression': ['seeded', 'expression', '30000'],
    'text': ['seeded', 'text', '30000'],
    'flipped-bits': ['build_and_run', 'flipped_bits', gcc, '-Og'],
  },
  'compatibility': {
    'last-release': ['last_release'],
    'stored-formats': ['stored', 'stored_formats'],
    'stored-results': ['stored', 'stored_results'],
    'regenerated-header': ['regenerated_header'],
  },
  'linking': {
    'all-sets-twice': ['all_sets_twice'],
    'namesakes': ['namesakes'],
    'mixed-optimisation': ['mixed_optimisation'],
  },
  'manual': {'commands': ['quick_commands'], 'links': ['links'], 'controls': ['controls']},
  'packaging': {'library': ['tests/packaging/check']},
  'meson': {'oldest': ['with_meson', 'oldest'], 'newest': ['with_meson', 'newest']},
  'threads': {'sanitizer': ['thread_sanitizer'], 'scarce': ['build_and_run', 'scarce_threads', gcc, '-Og']},
  'lifetimes': {'outside-main': ['outside_main'], 'dangling-references': ['warned_lines']},
  'unwinding': {'gcc-O2': ['single_steps', gcc, '-O2']},
  'lint': {'python': ['python_scripts'], 'formatting': ['formatting'], 'shell': ['shell_scripts']},
  'timing': {'all-cases': ['all_cases']},
}

sweep = {
  'tidy': {
    'library-in-tests': ['on_unit', 'with_library', 'tests'],
    'library-in-programs': ['on_unit', 'with_library', 'programs'],
  },
  'constant-time': {
    'control-clang': ['control', 'portable', clang, '-Os'],
    'gcc-O2-portable': ['taint', 'portable', gcc, '-O2'],
    'gcc-Os-portable': ['taint', 'portable', gcc, '-Os'],
    'clang-O2-portable': ['taint', 'portable', clang, '-O2'],
    'clang-Os-adx': ['taint', adx, clang, '-Os'],
    'gcc-O2-fields': ['fields', gcc, '-O2'],
    'clang-Os-smooth': ['chains', 'smooth', 'portable', clang, '-Os'],
    'gcc-O2-surface': ['chains', 'surface', adx, gcc, '-O2'],
    'gcc-Os-ctidh': ['ctidh', 'portable', gcc, '-Os'],
    'clang-O2-ctidh': ['ctidh', 'portable', clang, '-O2'],
    'gcc-O2-lanes': ['lanes', gcc, '-O2'],
  },
  'builds': {
    'gcc-O2-older-processors': ['older_processors', gcc, '-O2'],
    'gcc-Os-intel-no-exceptions': ['and_broadwell', gcc, '-Os', '-masm=intel', '-fno-exceptions', '-fno-rtti', frames],
    'gcc-O3-lto': ['known_answers', gcc, '-O3', '-flto', '-march=native'],
    'clang-O0-intel-no-exceptions': ['and_broadwell', clang, '-O0', '-masm=intel', '-fno-exceptions', frames, '-fPIC'],
    'clang-O2-sanitizers': ['known_answers', clang, '-O2', sanitize, frames],
    'clang-O3-lto': ['and_broadwell', clang, '-O3', lto],
    'clang-O2-portable': ['forced_portable', clang, '-O2', '-fsanitize=undefined', '-fno-sanitize-recover=all'],
    'arm-32-bit-lto': ['cross', 'arm-linux-gnueabihf', 'qemu-arm', '-O3', '-flto'],
    'kernels-every-size': ['every_kernel'],
    'kernels-gcc-O0': ['x86_64_kernels', gcc, '-O0', frames, '-fPIC', few_sizes],
    'kernels-clang-O0-intel': ['x86_64_kernels', clang, '-O0', '-masm=intel', frames, few_sizes],
    'kernels-clang-O2': ['x86_64_kernels', clang, '-O2', few_sizes],
    'aarch64-gcc-O2': ['on_aarch64', arm_gcc, '-O2'],
    'aarch64-clang-Os': ['on_aarch64', arm_clang, '-Os', '-mbranch-protection=standard'],
    'aarch64-kernels-gcc-O2': ['aarch64_kernels', arm_gcc, '-O2'],
    'aarch64-kernels-gcc-O0': ['aarch64_kernels', arm_gcc, '-O0', frames, '-fPIC', few_sizes],
    'aarch64-kernels-clang-O2': ['aarch64_kernels', arm_clang, '-O2', few_sizes],
    'aarch64-kernels-clang-O0': ['aarch64_kernels', arm_clang, '-O0', frames, few_sizes],
    'tables-clang': ['for_linux', clang, '-O2'],
    'tables-aarch64-gcc': ['for_linux', arm_gcc, '-O2'],
    'tables-aarch64-clang': ['for_linux', arm_clang, '-O2'],
    'macos-x86-64-O0': ['for_macos', 'x86_64', 'x86_64', '-O0'],
    'macos-arm64-O0': ['for_macos', 'arm64', 'aarch64', '-O0'],
  },
  'compilers': {
    'gcc-12-O2-batches': ['build_and_run', 'batches', gcc, '-O2'],
    'clang-19-O2-batches': ['build_and_run', 'batches', clang, '-O2'],
    'newest-gcc-O2-batches': ['newest', 'gcc', 'batches', '-O2'],
    'newest-gcc-O3-batches': ['newest', 'gcc', 'batches', '-O3'],
    'newest-gcc-O3-answers': ['newest', 'gcc', 'answers', '-O3'],
    'newest-gcc-demo': ['newest', 'gcc', 'demo'],
    'newest-clang-O2-answers': ['newest', 'clang', 'answers', '-O2'],
    'newest-clang-O3-batches': ['newest', 'clang', 'batches', '-O3'],
    'newest-clang-O3-answers': ['newest', 'clang', 'answers', '-O3'],
    'newest-clang-demo': ['newest', 'clang', 'demo'],
  },
  'flags': {'gcc-O1': ['unusual', gcc, '-O1'], 'gcc-O0': ['unusual', gcc, '-O0']},
  'secrets': {
    'dead-stack-gcc-O2-adx': ['build_and_run', 'dead_stack', gcc, '-O2', '-DSIDH_FORCE_ADX'],
    'dead-stack-clang-O0-portable': ['build_and_run', 'dead_stack', clang, '-O0', '-DSIDH_FORCE_PORTABLE'],
    'dead-stack-clang-O3': ['build_and_run', 'dead_stack', clang, '-O3'],
    'dead-stack-lanes-gcc-O0': ['build_and_run', 'dead_stack_lanes', gcc, '-O0'],
    'signing-clang-O0': ['build_and_run', 'signing_secrets', clang, '-O0'],
    'signing-clang-O3': ['build_and_run', 'signing_secrets', clang, '-O3'],
    'signing-gcc-O0': ['build_and_run', 'signing_secrets', gcc, '-O0'],
    'ctidh-gcc-O0': ['build_and_run', 'ctidh_secrets', gcc, '-O0'],
    'ctidh-gcc-O2': ['build_and_run', 'ctidh_secrets', gcc, '-O2'],
    'ctidh-clang-O0': ['build_and_run', 'ctidh_secrets', clang, '-O0'],
    'ifma-frames-clang': ['ifma_frames', clang],
  },
  'fuzz': {
    'decapsulation': ['seeded', 'decapsulation', '8000'],
    'verifier': ['seeded', 'verifier', '20000'],
    'signature': ['seeded', 'signature', '400'],
    'arithmetic': ['seeded', 'arithmetic', '20000'],
  },
  'manual': {
    'readme': ['in_fresh_checkout', 'README.md'],
    'benchmarks': ['in_fresh_checkout', 'docs/performance.md'],
    'python': ['in_fresh_checkout', 'docs/python.md'],
  },
  'packaging': {'generator': ['tests/packaging/check', '--generator'], 'python': ['with_pip']},
  'meson': {'newest-generator': ['with_meson', 'newest', 'own_prime']},
  # Above these layers both compilers read the same text, and clang checks more of a template before its use.
  'headers': {'alone-gcc': ['each_alone', gcc, '(core|backend)/']},
  'unwinding': {'clang-O2': ['single_steps', clang, '-O2']},
}

job = find_program('job')
foreach suite, stages : {'always': always, 'sweep': sweep}
  foreach stage, jobs : stages
    foreach name, command : jobs
      test(
        stage / name,
        job,
        args: [stage / name, command],
        suite: suite,
        # Meson would otherwise have malloc fill all memory, which slows the compilers.
        env: {'SIDH_BUILD_DIR': meson.current_build_dir() / '..', 'MALLOC_PERTURB_': '0'},
        is_parallel: stage != 'timing',
        verbose: stage == 'timing',
        timeout: stage == 'manual' ? 3600 : 1800,
      )
    endforeach
  endforeach
endforeach
