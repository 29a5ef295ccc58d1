add_layer(lesson FOLDERS lesson lesson/parts USES formats PRECOMPILE <functional>)
add_layer(labs FOLDERS labs labs/* USES lesson PRECOMPILE <functional> <nlohmann/json.hpp>)
add_layer(draw FOLDERS draw USES lesson Qt6::Widgets Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
          PRECOMPILE <QImage> <QPainter>)
add_layer(export FOLDERS export USES draw PkgConfig::gif PRECOMPILE <QImage> <QRegularExpression>)
add_layer(editors FOLDERS editors USES export Qt6::Concurrent PRECOMPILE <QWidget>)
add_layer(shell FOLDERS shell USES editors Qt6::DBus PRECOMPILE <QWidget> <QFutureWatcher> <QUndoStack>)
set_target_properties(editors shell PROPERTIES AUTOMOC ON)
if(NOT MSVC)
    # The labs arrange figures and leave the arithmetic to the core, so little is lost and the build is much quicker.
    target_compile_options(labs PRIVATE -O1)
endif()
