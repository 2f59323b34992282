#include "driver/checks/memory_quirks.hpp"

#include "base/strings.hpp"

namespace clframe::checks {
namespace {

/// The number before the first dot of the driver's version, or 0.
std::uint32_t major_version(cl_device_id device) {
  const auto bytes = ask_list<char, Fn::clGetDeviceInfo>(device, CL_DRIVER_VERSION);
  const std::string_view text = until_nul({bytes.data(), bytes.size()});
  return parse_number(text.substr(0, text.find('.'))).value_or(0);
}

}  // namespace

MemoryQuirks::MemoryQuirks(const Devices& devices) {
  // A quirk that is worked round covers every version that is not known to be free of it. One that
  // leads to a refusal covers only the versions that are known to have it.
  const std::string& name = devices.platform().name();
  if (name == "Portable Computing Language") {
    const std::uint32_t version = major_version(devices.all.front());
    rect_copies_need_whole_buffers = image_copies_need_whole_buffers = version < 7;
    mishandles_buffer_images = version == 3;
    frees_sub_buffers_unsafely = version >= 6;
  } else if (name == "rusticl") {
    image_copies_need_whole_buffers = true;
    const bool is_first_release = major_version(devices.all.front()) == 22;
    images_ignore_sub_buffer_origin = is_first_release;
    mishandles_buffer_images = is_first_release;
    misplaces_1d_mappings = is_first_release;
  } else if (name == "Oclgrind") {
    ignores_host_pitches = true;
    accepts_any_format = true;
  }
}

}  // namespace clframe::checks
