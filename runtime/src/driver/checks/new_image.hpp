// A request for an image: what is wrong with it beforehand, and why a driver has refused it.
#pragma once

#include "driver/checks/memory_quirks.hpp"
#include "driver/image_layout.hpp"

namespace clframe::checks {

struct NewImage {
  /// Throws if the request is one that some driver would crash on or get wrong.
  void check() const;
  /// The likeliest reason for the status, with the limit or the choices. Empty if none is found.
  [[nodiscard]] std::string why_refused(cl_int status) const;

  Fn function;
  cl_context context;
  cl_mem_flags flags;
  cl_image_format format;
  cl_image_desc desc;
  void* host;
  Devices devices{context};
  MemoryQuirks quirks{devices};

 private:
  [[nodiscard]] bool is_from_image() const;
  void check_layout() const;
  void check_levels() const;
  void check_source() const;
  [[nodiscard]] std::string why_format() const;
  [[nodiscard]] std::string why_sides() const;
  [[nodiscard]] std::string why_source() const;
  [[nodiscard]] std::string why_pitches() const;
};

}  // namespace clframe::checks
