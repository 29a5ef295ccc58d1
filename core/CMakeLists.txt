add_layer(core FOLDERS . density hmm USES Eigen3::Eigen fmt::fmt hwy::hwy tl::expected PRECOMPILE <vector>)
add_layer(formats FOLDERS formats USES core Qt6::Core nlohmann_json::nlohmann_json PRECOMPILE <QString>)
