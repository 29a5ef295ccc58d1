#include "ui/labs/catalogue.h"

#include "ui/labs/band/setup.h"
#include "ui/labs/boost/run.h"
#include "ui/labs/context/setup.h"
#include "ui/labs/decode/setup.h"
#include "ui/labs/dtw/setup.h"
#include "ui/labs/generate/run.h"
#include "ui/labs/htk/run.h"
#include "ui/labs/kalman/run.h"
#include "ui/labs/mixture/setup.h"
#include "ui/labs/ngram/run.h"
#include "ui/labs/pad/run.h"
#include "ui/labs/posterior/setup.h"
#include "ui/labs/quiz/setup.h"
#include "ui/labs/recognize/setup.h"
#include "ui/labs/train/setup.h"
#include "ui/labs/viterbi/setup.h"
#include "ui/labs/whistle/setup.h"

namespace trellis {

const Labs& catalogue() {
    static const Labs labs{&quiz_lab::lab(),      &generate_lab::lab(), &kalman_lab::lab(), &mixture_lab::lab(),
                           &htk_lab::lab(),       &context_lab::lab(),  &decode_lab::lab(), &boost_lab::lab(),
                           &recognize_lab::lab(), &ngram_lab::lab(),    &pad_lab::lab(),    &whistle_lab::lab(),
                           &band_lab::lab(),      &train_lab::lab(),    &dtw_lab::lab(),    &posterior_lab::lab(),
                           &viterbi_lab::lab()};
    return labs;
}

} // namespace trellis
