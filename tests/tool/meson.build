foreach topic : ['files', 'forms', 'keys', 'pictures', 'variants']
  test(
    topic,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + topic],
    workdir: meson.current_source_dir(),
    env: {'SIDH_TOOL': sidh_tool.full_path()},
    depends: sidh_tool,
    suite: 'tool',
    timeout: 600,
  )
endforeach
