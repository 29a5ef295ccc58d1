#pragma once

#include "core/density/outputs.h"

namespace trellis {

/// The nearest outputs of another kind: the same mean and spread per state, or the same shape over `symbols`, which
/// a look-up made from a density takes as its columns. Words cannot become numbers.
Result<Outputs> convertOutputs(const Outputs& outputs, OutputKind kind, const std::vector<double>& symbols);

/// Replaces a component by two of half its weight, half a standard deviation to either side.
void splitComponent(std::vector<Gaussian>& mixture, int component);

/// The same, of the heaviest.
void splitHeaviest(std::vector<Gaussian>& mixture);

/// The other components take its weight in proportion.
void removeComponent(std::vector<Gaussian>& mixture, int component);

/// In a distribution, the other symbols take its probability in proportion.
LookupOutputs withoutSymbol(LookupOutputs lookup, int column);

/// The column of a symbol, added in order with no values given (or zeros, in a distribution) if it is new.
int ensureSymbol(LookupOutputs& lookup, const std::string& symbol);

/// A suggestion for an entry that a table lacks, to two digits: the geometric interpolation of the state's nearest
/// given entries, or beyond them a tenth of the nearest.
double suggestValue(const LookupOutputs& table, int state, int column);

} // namespace trellis
