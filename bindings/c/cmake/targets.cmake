# Describes the libraries in the folders pixelstep_lib, pixelstep_bin and pixelstep_include.

# pixelstep_needs is what Rust's standard library links to.
if(MSVC)
    set(pixelstep_static "${pixelstep_lib}/pixelstep.lib")
    set(pixelstep_import "${pixelstep_lib}/pixelstep.dll.lib")
else()
    set(pixelstep_static "${pixelstep_lib}/libpixelstep.a")
    set(pixelstep_import "")
    if(WIN32)
        set(pixelstep_import "${pixelstep_lib}/libpixelstep.dll.a")
    endif()
endif()
if(WIN32)
    set(pixelstep_shared "${pixelstep_bin}/pixelstep.dll")
    set(pixelstep_needs ntdll userenv ws2_32 dbghelp)
else()
    set(pixelstep_shared "${pixelstep_lib}/libpixelstep${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(pixelstep_needs pthread dl m)
endif()

if(NOT TARGET pixelstep::static)
    add_library(pixelstep::static STATIC IMPORTED GLOBAL)
    set_target_properties(pixelstep::static PROPERTIES
        IMPORTED_LOCATION "${pixelstep_static}"
        INTERFACE_INCLUDE_DIRECTORIES "${pixelstep_include}"
        INTERFACE_LINK_LIBRARIES "${pixelstep_needs}")

    add_library(pixelstep::shared SHARED IMPORTED GLOBAL)
    set_target_properties(pixelstep::shared PROPERTIES
        IMPORTED_LOCATION "${pixelstep_shared}"
        IMPORTED_IMPLIB "${pixelstep_import}"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${pixelstep_include}")
endif()
