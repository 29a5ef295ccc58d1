cmake_minimum_required(VERSION 3.25)
project(TrellisLab VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(BUILD_TESTING "Build the tests and the benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent DBus PrintSupport Widgets)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(gif IMPORTED_TARGET cgif imagequant)

# Debian and vcpkg each have their own CMake package for QCustomPlot; other systems have pkg-config.
find_package(QCustomPlotQt6 CONFIG QUIET)
find_package(unofficial-qcustomplot CONFIG QUIET)
if(QCustomPlotQt6_FOUND)
    set(qcustomplot QCustomPlotQt6::QCustomPlotQt6)
elseif(unofficial-qcustomplot_FOUND)
    set(qcustomplot unofficial::qcustomplot::qcustomplot)
else()
    pkg_search_module(plot REQUIRED IMPORTED_TARGET qcustomplot-qt6 qcustomplot)
    set(qcustomplot PkgConfig::plot)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(QT_NO_EMIT EIGEN_DEFAULT_DENSE_INDEX_TYPE=int TRELLIS_VERSION="${PROJECT_VERSION}")
if(MSVC)
    add_compile_options(/W4 /utf-8)
else()
    # Designated initialisers leave out the fields that keep their defaults.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

# A layer is a library of the sources in its folders. It can link only the layers below it.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;USES;PRECOMPILE")
    add_library(${name} STATIC)
    foreach(folder IN LISTS layer_FOLDERS)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${name} PRIVATE ${sources})
        # Highway includes a kernel once per instruction set, so it must stand alone.
        list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
        set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
    target_link_libraries(${name} PUBLIC ${layer_USES})
    if(layer_PRECOMPILE)
        target_precompile_headers(${name} PRIVATE <Eigen/Core> <fmt/format.h> <algorithm> <map> <variant> ${layer_PRECOMPILE})
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)

# The lessons and the window's resources travel inside the program.
file(GLOB bundled_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} examples/*.trellis examples/index.txt
     examples/*/*.csv resources/*.*)
add_library(bundled OBJECT)
qt_add_resources(bundled bundled PREFIX / FILES ${bundled_files})
target_link_libraries(bundled PUBLIC Qt6::Core)

add_subdirectory(app)
add_subdirectory(resources/package)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
