// Making samplers. PoCL takes any number for a mode.
#include "driver/checks/support.hpp"

namespace clframe::checks {
namespace {

/// The members start as OpenCL's defaults.
struct Settings {
  void check(cl_context context, Fn function) const {
    Devices(context).require(CL_DEVICE_IMAGE_SUPPORT, "images and samplers", function);
    if (addressing < CL_ADDRESS_NONE || addressing > CL_ADDRESS_MIRRORED_REPEAT) {
      refuse(CL_INVALID_VALUE, function, "the addressing mode is ", hexadecimal(addressing),
             ", but must be NONE, CLAMP_TO_EDGE, CLAMP, REPEAT or MIRRORED_REPEAT");
    }
    if (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR) {
      refuse(CL_INVALID_VALUE, function, "the filter mode is ", hexadecimal(filter),
             ", but must be NEAREST or LINEAR");
    }
  }

  [[nodiscard]] std::string why_refused(cl_int status) const {
    if (!blames_arguments(status)) return {};
    if (is_normalized == 0 && addressing >= CL_ADDRESS_REPEAT)
      return "the addressing modes REPEAT and MIRRORED_REPEAT need normalized coordinates";
    if (other_key == 0) return {};
    return text_of("the driver may not know the property ", hexadecimal(other_key),
                   ". Those for mip levels need cl_khr_mipmap_image");
  }

  std::uint64_t is_normalized = CL_TRUE;
  std::uint64_t addressing = CL_ADDRESS_CLAMP;
  std::uint64_t filter = CL_FILTER_NEAREST;
  std::uint64_t other_key = 0;
};

cl_sampler create(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                  cl_filter_mode filter, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateSampler;
  const Settings settings{is_normalized, addressing, filter};
  settings.check(context, kFunction);
  cl_sampler made = plain<kFunction>()(context, is_normalized, addressing, filter, status);
  explain(*status, kFunction, [&] { return settings.why_refused(*status); });
  return made;
}

cl_sampler create_with_properties(cl_context context, const cl_sampler_properties* properties,
                                  cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateSamplerWithProperties;
  // No list means the defaults, but PoCL refuses that and NVIDIA's driver crashes.
  constexpr std::array<cl_sampler_properties, 7> kDefaults{CL_SAMPLER_NORMALIZED_COORDS,
                                                           CL_TRUE,
                                                           CL_SAMPLER_ADDRESSING_MODE,
                                                           CL_ADDRESS_CLAMP,
                                                           CL_SAMPLER_FILTER_MODE,
                                                           CL_FILTER_NEAREST,
                                                           0};
  if (properties == nullptr) properties = kDefaults.data();
  Settings settings;
  for (const auto* entry = properties; entry[0] != 0; entry += 2) {
    if (entry[0] == CL_SAMPLER_NORMALIZED_COORDS) {
      settings.is_normalized = entry[1];
    } else if (entry[0] == CL_SAMPLER_ADDRESSING_MODE) {
      settings.addressing = entry[1];
    } else if (entry[0] == CL_SAMPLER_FILTER_MODE) {
      settings.filter = entry[1];
    } else {
      settings.other_key = entry[0];
    }
  }
  settings.check(context, kFunction);
  cl_sampler made = plain<kFunction>()(context, properties, status);
  explain(*status, kFunction, [&] { return settings.why_refused(*status); });
  return made;
}

}  // namespace

std::vector<Adapter> sampler_adapters() {
  return {adapter<Fn::clCreateSampler>(create),
          adapter<Fn::clCreateSamplerWithProperties>(create_with_properties)};
}

}  // namespace clframe::checks
