install_subdir('../include/sidh', install_dir: get_option('includedir'))

# The package files find the headers from their own place, so the installed tree can be moved. That
# cannot work if either folder lies outside the prefix.
fs = import('fs')
includedir = get_option('includedir')
datadir = get_option('datadir')
if fs.is_absolute(includedir) or fs.is_absolute(datadir)
  pkgconfig_includedir = get_option('prefix') / includedir
  cmake_includedir = pkgconfig_includedir
else
  from_datadir = includedir
  foreach folder : datadir.split('/')
    from_datadir = '..' / from_datadir
  endforeach
  pkgconfig_includedir = '${pcfiledir}/..' / from_datadir
  cmake_includedir = '${CMAKE_CURRENT_LIST_DIR}/../..' / from_datadir
endif

values = {
  'VERSION': meson.project_version(),
  'MAJOR': meson.project_version().split('.')[0],
  'PKGCONFIG_INCLUDEDIR': pkgconfig_includedir,
  'CMAKE_INCLUDEDIR': cmake_includedir,
}
folders = {'sidh.pc': 'pkgconfig', 'sidhConfig.cmake': 'cmake/sidh', 'sidhConfigVersion.cmake': 'cmake/sidh'}
foreach name, folder : folders
  configure_file(input: name + '.in', output: name, configuration: values, install_dir: datadir / folder)
endforeach

install_data('../LICENSE', install_dir: datadir / 'doc' / 'sidh')
