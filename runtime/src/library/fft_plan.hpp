// clFFT never looks at a buffer's size, and only its plan says what a transform reads and writes.
#pragma once

#include "library/arguments.hpp"

namespace clframe::library {

/// Throws unless the call's plan is complete, and any buffers of the call suit it. Those are the
/// lists of the inputs and of the outputs, and then the temporary buffer.
void check_fft_plan(const Library& clfft, const Arguments& arguments);

}  // namespace clframe::library
