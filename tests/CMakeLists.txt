find_package(Qt6 REQUIRED COMPONENTS Test)

# One program holds every suite, so the heavy headers are compiled and linked once.
file(GLOB suites CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_executable(trellis_tests ${suites} ${support})
set_target_properties(trellis_tests PROPERTIES AUTOMOC ON)
target_link_libraries(trellis_tests PRIVATE shell labs bundled Qt6::Test)
target_compile_definitions(trellis_tests PRIVATE TRELLIS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 TRELLIS_PROGRAM="$<TARGET_FILE:trellislab>")
target_precompile_headers(trellis_tests PRIVATE <Eigen/Core> <QTest> <fmt/format.h> <nlohmann/json.hpp> <random>)
if(NOT MSVC)
    target_compile_options(trellis_tests PRIVATE -O1)
endif()

if(LINUX)
    add_library(qt_order OBJECT threads/qt_order.cpp)
    target_link_libraries(qt_order PRIVATE Qt6::Core)
endif()
if(TRELLIS_THREAD_SANITIZER)
    target_link_libraries(trellis_tests PRIVATE qt_order)
    file(READ threads/qt_order.cpp wrappers)
    string(REGEX MATCHALL "_ZN[A-Za-z0-9]+" symbols "${wrappers}")
    list(TRANSFORM symbols PREPEND "LINKER:--wrap=")
    target_link_options(trellis_tests PRIVATE ${symbols})
endif()

foreach(file IN LISTS suites)
    file(STRINGS ${file} registration REGEX "^TRELLIS_SUITE")
    string(REGEX REPLACE ".*\\((.*)\\).*" "\\1" suite "${registration}")
    add_test(NAME ${suite} COMMAND trellis_tests ${suite})
endforeach()

add_executable(window_bench bench/window_bench.cpp)
target_link_libraries(window_bench PRIVATE shell labs bundled Qt6::Test)

# Without libFuzzer it is only compiled, so that it cannot rot.
add_library(readers_fuzzer_code OBJECT fuzz/readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer_code PRIVATE labs)
if(TRELLIS_FUZZ)
    foreach(layer IN ITEMS formats lesson)
        target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    add_executable(readers_fuzzer)
    target_link_libraries(readers_fuzzer PRIVATE readers_fuzzer_code labs bundled)
    target_link_options(readers_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# What clang-tidy needs in place before it can read the code.
add_custom_target(generated)
foreach(target IN ITEMS editors shell trellis_tests)
    add_custom_command(TARGET generated COMMAND ${CMAKE_COMMAND} -E cmake_autogen
                       $<TARGET_PROPERTY:${target},BINARY_DIR>/CMakeFiles/${target}_autogen.dir/AutogenInfo.json $<CONFIG>)
endforeach()
