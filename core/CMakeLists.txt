add_layer(core FOLDERS . check decode density dtw generate hmm kalman language mixture phones recognize signal train
          USES Eigen3::Eigen fmt::fmt hwy::hwy tl::expected Threads::Threads
          PRECOMPILE <vector>)
add_layer(formats FOLDERS formats USES core Qt6::Core nlohmann_json::nlohmann_json PkgConfig::sndfile PRECOMPILE <QString>)
