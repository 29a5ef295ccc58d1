file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(trellislab ${sources})
target_link_libraries(trellislab PRIVATE shell labs bundled)
target_precompile_headers(trellislab PRIVATE <Eigen/Core> <QImage> <fmt/format.h> <functional> <nlohmann/json.hpp>)
