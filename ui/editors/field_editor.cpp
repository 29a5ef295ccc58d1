#include "ui/editors/field_editor.h"

#include "ui/editors/models_editor.h"
#include "ui/editors/series_editor.h"

#include <QComboBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace trellis {
namespace {

class ChoiceEditor : public FieldEditor {
public:
    ChoiceEditor(const Field& field, QWidget* parent) : FieldEditor(parent), box_(new QComboBox(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(box_);
        box_->setAccessibleName(qs(field.label));
        for (const Alternative& alternative : field.alternatives)
            box_->addItem(qs(alternative.label));
        connect(box_, &QComboBox::activated, this, [this, label = qs(field.label).toLower()](int index) {
            Q_EMIT edited(Choice{index}, "change " + label);
        });
    }

    void display(const Field& field) override { box_->setCurrentIndex(std::get<Choice>(field.get()).index); }

private:
    QComboBox* box_;
};

class NumbersEditor : public FieldEditor {
public:
    NumbersEditor(const Field& field, QWidget* parent) : FieldEditor(parent), line_(new QLineEdit(this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(line_);
        line_->setAccessibleName(qs(field.label));
        line_->setPlaceholderText(qs(field.numbers.ifNone));
        connect(line_, &QLineEdit::editingFinished, this, [this, rules = field.numbers, label = field.label] {
            if (!line_->isModified())
                return;
            line_->setModified(false);
            if (const auto numbers = within(label, parseNumbers(rules, line_->text().toStdString())))
                Q_EMIT edited(*numbers, "change " + qs(label).toLower());
            else
                Q_EMIT refused(numbers.error());
        });
    }

    void display(const Field& field) override {
        line_->setText(qs(fmt::format("{}", fmt::join(std::get<Numbers>(field.get()), " "))));
    }

private:
    QLineEdit* line_;
};

} // namespace

FieldEditor* makeEditor(const Field& field, QWidget* parent) {
    if (field.label.empty())
        return nullptr;
    return std::visit(Overloaded{[&](const Models&) -> FieldEditor* { return new ModelsEditor(field, parent); },
                                 [&](const SeriesRef&) -> FieldEditor* { return new SeriesEditor(field, parent); },
                                 [&](const ExamplesRef&) -> FieldEditor* { return new SeriesEditor(field, parent); },
                                 [&](Choice) -> FieldEditor* { return new ChoiceEditor(field, parent); },
                                 [&](const Numbers&) -> FieldEditor* { return new NumbersEditor(field, parent); },
                                 [](const auto&) -> FieldEditor* { return nullptr; }},
                      field.get());
}

} // namespace trellis
