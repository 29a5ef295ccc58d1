#include "ui/editors/field_editor.h"

#include "ui/editors/models_editor.h"
#include "ui/editors/series_editor.h"
#include "ui/editors/source_editors.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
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

class ChoicesEditor : public FieldEditor {
public:
    ChoicesEditor(const Field& field, QWidget* parent) : FieldEditor(parent) {
        constexpr int columns = 3;
        auto* layout = new QGridLayout(this);
        layout->setContentsMargins({});
        layout->setVerticalSpacing(2);
        for (const Alternative& alternative : field.alternatives) {
            auto* box = new QCheckBox(qs(alternative.key));
            box->setToolTip(qs(alternative.label));
            layout->addWidget(box, sizeOf(boxes_) / columns, sizeOf(boxes_) % columns);
            boxes_.push_back(box);
            connect(box, &QCheckBox::clicked, this, [this, label = qs(field.label).toLower()] {
                Choices choices;
                for (int k = 0; k < sizeOf(boxes_); ++k)
                    if (boxes_[k]->isChecked())
                        choices.indices.push_back(k);
                Q_EMIT edited(choices, "change " + label);
            });
        }
        auto* note = new QLabel("With none: " + qs(field.ifNone));
        note->setForegroundRole(QPalette::PlaceholderText);
        layout->addWidget(note, layout->rowCount(), 0, 1, columns);
    }

    void display(const Field& field) override {
        const Choices choices = std::get<Choices>(field.get());
        for (int k = 0; k < sizeOf(boxes_); ++k)
            boxes_[k]->setChecked(std::ranges::count(choices.indices, k) > 0);
    }

private:
    std::vector<QCheckBox*> boxes_;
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
                                 [&](const Choices&) -> FieldEditor* { return new ChoicesEditor(field, parent); },
                                 [&](const PassageRef&) -> FieldEditor* { return new PassageEditor(field, parent); },
                                 [&](const CollectionRef&) -> FieldEditor* { return new FolderEditor(field, parent); },
                                 [](const auto&) -> FieldEditor* { return nullptr; }},
                      field.get());
}

} // namespace trellis
