// CLFRAME_TRACE: host calls and device commands on one timeline, as Trace Event JSON.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "object/object.hpp"

namespace clframe::trace {

/// Says whether there is a file to write to. "%p" in the path stands for the process id.
bool open(const std::string& path);
void close();

/// Nanoseconds on the trace's clock.
std::int64_t now();
void host_call(const char* name, std::int64_t start, std::int32_t status) noexcept;
/// Records the command's times when it ends. It was enqueued between `start` and now.
void command(const Ref& event, std::string_view name, std::int64_t start);

}  // namespace clframe::trace
