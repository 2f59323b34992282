// The tables that the runtime's query_table.hpp declares, from which it writes the `info` report.
#pragma once

#include "emit/writer.hpp"
#include "model/surface.hpp"

namespace clframe::gen::c {

OutputFile query_table(const Surface& surface);

}  // namespace clframe::gen::c
