#include "tests/support/fixtures.h"

namespace trellis::test {

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void threeDigitsAndRealSigns() {
        for (const auto& [value, text] : {std::pair{0.8, "0.8"},
                                          {0.12098, "0.121"},
                                          {0.0076001, "0.00760"},
                                          {3.2549e-4, "3.25×10⁻⁴"},
                                          {1e-7, "10⁻⁷"},
                                          {9.9996e-5, "1.00×10⁻⁴"},
                                          {0.99996, "0.99996"},
                                          {0.999, "0.999"},
                                          {9.9996, "10.0"},
                                          {-5, "−5"},
                                          {100, "100"},
                                          {52110, "5.21×10⁴"},
                                          {0, "0"}})
            QCOMPARE(number(value).plain(), text);
        QCOMPARE(fromLog(-1000 * std::log(10.0) + std::log(2.5)).plain(), "2.5×10⁻¹⁰⁰⁰");
        QCOMPARE(fromLog(logZero).plain(), "0");
        QCOMPARE(logNumber(-37876.9188).plain(), "−37876.92");
        QCOMPARE(logNumber(logZero).plain(), "−∞");
        QCOMPARE(grouped(1'234'567), "1,234,567");
    }

    static void roundingShowsAsApproximately() {
        QCOMPARE(equation("x", fromLog(std::log(0.5) + std::log(0.4))).plain(), "x = 0.2");
        QCOMPARE(equation("x", number(1 / 3.0)).plain(), "x ≈ 0.333");
    }
};

TRELLIS_SUITE(TextTest)

} // namespace trellis::test

#include "text_test.moc"
