#include "tests/support/check.h"
#include "ui/shell/look.h"

#include <QApplication>
#include <QTemporaryDir>

#include <map>

namespace trellis::test {
namespace {

std::map<std::string, QObject* (*)()>& suites() {
    static std::map<std::string, QObject* (*)()> all;
    return all;
}

} // namespace

bool registerSuite(const QMetaObject& type, QObject* (*make)()) noexcept {
    return suites().emplace(QByteArray(type.className()).split(':').back().toStdString(), make).second;
}

} // namespace trellis::test

/// trellis_tests SUITE [Qt Test's options]
int main(int argc, char** argv) {
    const auto suite = trellis::test::suites().find(argc > 1 ? argv[1] : "");
    if (suite == trellis::test::suites().end()) {
        for (const auto& [name, make] : trellis::test::suites())
            qInfo("%s", name.c_str());
        return 2;
    }
    // Settings and drafts go where the user's own are safe from them.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    trellis::Look::get();
    const std::unique_ptr<QObject> tests(suite->second());
    return QTest::qExec(tests.get(), QApplication::arguments().mid(1));
}
