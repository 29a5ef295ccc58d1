#include "ui/editors/models_editor.h"

#include "core/density/conversion.h"
#include "core/formats/model_file.h"
#include "core/hmm/editing.h"
#include "core/limits.h"
#include "ui/editors/file_dialogs.h"
#include "ui/editors/sheet_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QToolButton>

#include <set>

namespace trellis {
namespace {

constexpr const char* modelFilter = "Models (*.json)";

template <class Action>
QToolButton* addButton(QBoxLayout& row, const QString& text, const QString& tip, Action action) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    row.addWidget(button);
    QObject::connect(button, &QToolButton::clicked, button, action);
    return button;
}

/// A button whose menu is filled as it opens.
void addMenuButton(QBoxLayout& row, const QString& text, const QString& tip, const std::function<void(QMenu&)>& fill) {
    QToolButton* button = addButton(row, text + " ▾", tip, [] {});
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        menu->clear();
        fill(*menu);
    });
}

} // namespace

ModelsEditor::ModelsEditor(const Field& field, QWidget* parent)
    : FieldEditor(parent), single_(field.single), names_(new QComboBox), kinds_(new QComboBox),
      transitions_(new SheetView(
          transitionSheet, [this](const auto& model) { propose(model, "edit the transitions"); }, this)),
      outputs_(new SheetView(outputSheet, [this](const auto& model) { propose(model, "edit the outputs"); }, this)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(modelRow());
    layout->addWidget(transitions_);
    layout->addLayout(stateRow());
    layout->addSpacing(4);
    layout->addLayout(outputRow());
    layout->addWidget(outputs_);
    transitions_->setAccessibleName("Transitions");
    outputs_->setAccessibleName("Outputs");
}

QBoxLayout* ModelsEditor::modelRow() {
    auto* row = new QHBoxLayout;
    names_->setAccessibleName("Model");
    names_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row->addWidget(names_, 1);
    connect(names_, &QComboBox::activated, this, [this](int index) {
        chosen_ = index;
        showChosen();
    });
    if (!single_)
        addButton(*row, "Add", "Add a copy of this model, to compete with it", [this] {
            Hmm copy = model();
            copy.name = qs(copy.name).remove(QRegularExpression(" \\d+$")).toStdString();
            add(copy);
        });
    addMenuButton(*row, "More", "More for this model", [this](QMenu& menu) {
        menu.addAction("Rename…", this, &ModelsEditor::rename);
        menu.addAction("Remove", this, &ModelsEditor::remove)->setEnabled(single_ || models_.size() > 1);
        menu.addSeparator();
        menu.addAction(single_ ? "Replace with a model file…" : "Add from a model file…", this, [this] {
            for (const std::string& path : askFilesToOpen(this, "Add models", modelFilter))
                add(readModelFile(path));
        });
        menu.addAction("Save as a model file…", this, [this] {
            const auto path = askFileToSave(this, "Save the model", model().name, "json", modelFilter);
            if (const Status written = path ? writeModelFile(*path, model()) : Status(); !written)
                Q_EMIT refused(written.error());
        });
    });
    return row;
}

QBoxLayout* ModelsEditor::stateRow() {
    auto* row = new QHBoxLayout;
    addButton(*row, "Add state", "Add a state after the current one",
              [this] { propose(withStateAfter(model(), currentState()), "add a state"); });
    addButton(*row, "Remove", "Remove the current state", [this] {
        propose(model().states() > 1 ? Result<Hmm>(withoutState(model(), currentState()))
                                     : fail("", "a model needs a state"),
                "remove a state");
    });
    addButton(*row, "↑", "Move the current state earlier", [this] { moveState(-1); });
    addButton(*row, "↓", "Move the current state later", [this] { moveState(1); });
    row->addStretch();
    addMenuButton(*row, "Presets", "Redraw all the arcs", [this](QMenu& menu) {
        for (const auto& [text, shape] : {std::pair{"Left to right", Topology::leftToRight},
                                          {"Left to right with skips", Topology::skips},
                                          {"A loop", Topology::loop},
                                          {"Fully connected", Topology::fullyConnected}})
            menu.addAction(text, this,
                           [this, topology = shape] { propose(withTopology(model(), topology), "redraw the arcs"); });
    });
    return row;
}

QBoxLayout* ModelsEditor::outputRow() {
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel("Outputs"));
    kinds_->setAccessibleName("Kind of outputs");
    kinds_->addItems({"Look-up table", "Discrete", "Uniform", "Gaussian", "Mixture of Gaussians"});
    row->addWidget(kinds_, 1);
    connect(kinds_, &QComboBox::activated, this, [this](int index) { convert(static_cast<OutputKind>(index)); });
    addMenuButton(*row, "More", "More for the outputs", [this](QMenu& menu) { fillOutputMenu(menu); });
    return row;
}

void ModelsEditor::fillOutputMenu(QMenu& menu) {
    const QModelIndex cell = outputs_->currentIndex();
    const auto* lookup = std::get_if<LookupOutputs>(&model().outputs);
    const auto* gaussians = std::get_if<GaussianOutputs>(&model().outputs);
    const auto place = componentOnRow(model(), std::max(0, cell.row()));
    menu.addAction("Add a symbol…", this,
                   [this, lookup] {
                       LookupOutputs changed = *lookup;
                       const QString symbol =
                           QInputDialog::getText(this, "Add a symbol", "A number or a word:").trimmed();
                       ensureSymbol(changed, canonicalSymbol(symbol.toStdString()));
                       if (!symbol.isEmpty())
                           proposeOutputs(changed, "add a symbol");
                   })
        ->setEnabled(lookup != nullptr);
    menu.addAction("Remove the current symbol", this,
                   [this, lookup, cell] { proposeOutputs(withoutSymbol(*lookup, cell.column()), "remove a symbol"); })
        ->setEnabled(lookup != nullptr && cell.isValid() && lookup->symbols.size() > 1);
    const auto changeMixture = [this, gaussians, place](auto change, const char* label) {
        return [=, this] {
            GaussianOutputs changed = *gaussians;
            change(changed.mixtures[place.first], place.second);
            proposeOutputs(changed, label);
        };
    };
    menu.addAction("Split the current Gaussian in two", this, changeMixture(splitComponent, "split a Gaussian"))
        ->setEnabled(gaussians != nullptr);
    menu.addAction("Remove the current Gaussian", this, changeMixture(removeComponent, "remove a Gaussian"))
        ->setEnabled(gaussians != nullptr && gaussians->mixtures[place.first].size() > 1);
}

void ModelsEditor::display(const Field& field) {
    observed_ = field.observed;
    if (const Models models = std::get<Models>(field.get()); models != models_) {
        // A model that was just changed on the figure is the one to show.
        if (models.size() == models_.size() && models[chosen_] == models_[chosen_])
            chosen_ = static_cast<int>(std::ranges::mismatch(models, models_).in1 - models.begin());
        models_ = models;
        chosen_ = std::min(chosen_, sizeOf(models_) - 1);
        showChosen();
    }
}

void ModelsEditor::showChosen() {
    names_->clear();
    for (const HmmRef& each : models_)
        names_->addItem(qs(each->name));
    names_->setCurrentIndex(chosen_);
    kinds_->setCurrentIndex(static_cast<int>(kindOf(model().outputs)));
    transitions_->display(models_[chosen_]);
    outputs_->display(models_[chosen_]);
}

int ModelsEditor::currentState() const {
    return transitions_->currentIndex().isValid() ? transitions_->currentIndex().row() : model().states() - 1;
}

void ModelsEditor::propose(const Result<Hmm>& model, const QString& label) {
    if (const Status valid = model.and_then([](const Hmm& proposed) { return validate(proposed); }); !valid) {
        Q_EMIT refused(valid.error());
        showChosen();
        return;
    }
    Models models = models_;
    models[chosen_] = std::make_shared<const Hmm>(*model);
    Q_EMIT edited(models, label);
}

void ModelsEditor::proposeOutputs(const Result<Outputs>& outputs, const QString& label) {
    propose(outputs.map([changed = model()](const Outputs& proposed) mutable {
        changed.outputs = proposed;
        return changed;
    }),
            label);
}

void ModelsEditor::add(const Result<Hmm>& model) {
    if (!model || sizeOf(models_) == limits::models) {
        Q_EMIT refused(model ? Problem{"", fmt::format("a lesson may have {} models at most", limits::models)}
                             : model.error());
        return;
    }
    chosen_ = single_ ? 0 : sizeOf(models_);
    Q_EMIT edited(withModelAdded(single_ ? Models() : models_, *model), single_ ? "replace the model" : "add a model");
}

void ModelsEditor::rename() {
    Hmm renamed = model();
    renamed.name = QInputDialog::getText(this, "Rename the model", "Name:", QLineEdit::Normal, qs(renamed.name))
                       .trimmed()
                       .toStdString();
    if (renamed.name.empty() || renamed.name == model().name)
        return;
    const bool taken = std::ranges::count(models_, renamed.name, &Hmm::name) > 0;
    propose(taken ? fail("", "there is already a model named “{}”", renamed.name) : Result<Hmm>(renamed),
            "rename a model");
}

void ModelsEditor::remove() {
    Models models = models_;
    models.erase(models.begin() + chosen_);
    Q_EMIT edited(models, "remove a model");
}

void ModelsEditor::moveState(int by) {
    const int position = currentState() + by;
    if (position < 0 || position >= model().states())
        return;
    propose(withStateMoved(model(), currentState(), position), "move a state");
    transitions_->setCurrentIndex(transitions_->model()->index(position, 0));
}

void ModelsEditor::convert(OutputKind kind) {
    constexpr std::size_t mostSymbols = 200;
    std::set<double> symbols;
    for (int frame = 0; frame < observed_->frames() && symbols.size() < mostSymbols; ++frame)
        symbols.insert(observed_->values(frame, 0));
    if (kind != kindOf(model().outputs))
        proposeOutputs(convertOutputs(model().outputs, kind, {symbols.begin(), symbols.end()}),
                       "change the kind of outputs");
}

} // namespace trellis
