#include "kernel/array_arguments.hpp"

#include "memory/array.hpp"

namespace clframe {

Object* check_array(const Signature& signature, const Object& kernel, std::size_t index,
                    const Object& array) {
  ArrayState& state = array_state(array);
  const ArrayLayout& layout = state.layout;
  const Parameter& parameter = signature.resolved(kernel, index);
  const auto got = [&] { return "an array of " + layout.type.description(); };
  if (parameter.takes != Parameter::Takes::Pointer && parameter.takes != Parameter::Takes::Anything)
    signature.refuse_kind(index, got());
  if (parameter.element_type != 0 && parameter.element_type != layout.type.code()) {
    const ElementType wanted(parameter.element_type);
    if (const auto fix = why_pointer_refuses(wanted, layout.type, layout.shape))
      signature.refuse(index, text_of(got(), signature.meaning(index), ". ", *fix));
  }
  if (layout.count == 0) return nullptr;
  if (const auto why = state.why_no_buffer()) signature.refuse(index, "an array " + *why);
  Object& buffer = state.exact_buffer();
  signature.check_object(kernel, index, buffer);
  return &buffer;
}

}  // namespace clframe
