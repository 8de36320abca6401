# Builds the library with Cargo. It gives the targets pixelstep::static and pixelstep::shared, either
# through add_subdirectory or, once it is installed, through find_package.
cmake_minimum_required(VERSION 3.21)

set(root "${CMAKE_CURRENT_LIST_DIR}/../..")
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pixelstep VERSION "${version}" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_program(CARGO cargo REQUIRED HINTS "$ENV{HOME}/.cargo/bin")
set(PIXELSTEP_RUST_TARGET "" CACHE STRING "Rust's name for the platform, when cross-compiling")

set(cargo_options --locked --release -p pixelstep-c --target-dir "${root}/target")
if(PIXELSTEP_RUST_TARGET)
    list(APPEND cargo_options --target "${PIXELSTEP_RUST_TARGET}")
endif()
cmake_path(SET pixelstep_lib NORMALIZE "${root}/target/${PIXELSTEP_RUST_TARGET}/release")
set(pixelstep_bin "${pixelstep_lib}")
set(pixelstep_include "${CMAKE_CURRENT_LIST_DIR}/include")
include(cmake/targets.cmake)

add_custom_target(pixelstep_cargo ALL
    COMMAND "${CARGO}" build ${cargo_options}
    WORKING_DIRECTORY "${root}"
    BYPRODUCTS "${pixelstep_static}" "${pixelstep_shared}" ${pixelstep_import}
    USES_TERMINAL VERBATIM)
add_dependencies(pixelstep::static pixelstep_cargo)
add_dependencies(pixelstep::shared pixelstep_cargo)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/pixelstep")
configure_package_config_file(cmake/pixelstep-config.cmake.in pixelstep-config.cmake
    INSTALL_DESTINATION "${package}"
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(pixelstep-config-version.cmake COMPATIBILITY SameMinorVersion)

# The pkg-config file finds the rest from where it is, so the prefix can be chosen or moved later.
file(RELATIVE_PATH pc_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN pixelstep_needs " -l" pc_needs)
configure_file(cmake/pixelstep.pc.in pixelstep.pc @ONLY)

install(FILES include/pixelstep.h TYPE INCLUDE)
install(FILES "${pixelstep_static}" ${pixelstep_import} TYPE LIB)
if(WIN32)
    install(PROGRAMS "${pixelstep_shared}" TYPE BIN)
else()
    install(PROGRAMS "${pixelstep_shared}" TYPE LIB)
endif()
install(FILES "${PROJECT_BINARY_DIR}/pixelstep.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    cmake/targets.cmake
    "${PROJECT_BINARY_DIR}/pixelstep-config.cmake"
    "${PROJECT_BINARY_DIR}/pixelstep-config-version.cmake"
    DESTINATION "${package}")
install(FILES "${root}/LICENSE-APACHE" "${root}/LICENSE-MIT" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/pixelstep")
