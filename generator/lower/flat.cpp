#include "lower/flat.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

CType primitive(Primitive kind, const std::string& name = {}) {
  return {.name = name.empty() ? c_spelling(kind) : name, .primitive = kind};
}
CType word(const std::string& name) { return primitive(Primitive::U64, name); }
CType record(const std::string& name) { return {.base = TypeBase::Record, .name = name}; }
CType pointer(CType type, bool is_const) {
  type.pointers = 1;
  type.is_const = is_const;
  return type;
}
std::string flat_name(const std::string& type_name) { return "clf_" + snake_case(type_name); }

}  // namespace

std::string c_identifier(const std::string& name) {
  static const std::vector<std::string> reserved = split(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t char32_t class compl concept const consteval constexpr constinit const_cast "
      "continue co_await co_return co_yield decltype default delete do double dynamic_cast else "
      "enum errno explicit export extern false float for friend goto if inline int linux long "
      "mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected "
      "public register reinterpret_cast requires restrict return short signed sizeof static "
      "static_assert static_cast stderr stdin stdout struct switch template this thread_local "
      "throw true try typedef typeid typename typeof union unix unsigned using virtual void "
      "volatile wchar_t while xor xor_eq",
      " ");
  return std::ranges::find(reserved, name) != reserved.end() ? name + "_" : name;
}

std::string c_parameter_name(const std::string& name) {
  // The shim's own parameters and locals, and the functions that it calls.
  static const std::vector<std::string> taken = split(
      "adopt_svm allocator answer call edit encode_properties fetch frame free_with function made "
      "native notify_message notify_once operation receiver require_unmapped result spec "
      "svm_memory",
      " ");
  return std::ranges::find(taken, name) != taken.end() ? name + "_" : c_identifier(name);
}

Lowering::Lowering(const Surface& surface, CApi& flat) : surface_(&surface), flat_(&flat) {
  for (const Class& each : surface.classes) add_typedef(flat_name(each.name), word("clf_id"));
  for (const Enumeration& each : surface.enumerations) {
    add_typedef(flat_name(each.name), primitive(each.primitive));
  }
  for (const Record& each : surface.records) {
    // The runtime's header declares the structs of its own records.
    if (!each.summary.empty()) continue;
    CRecord made{.name = each.flat_struct, .size = each.size, .alignment = each.alignment};
    if (!each.c_name.empty()) made.comment = each.c_name + ", with an id for each handle.";
    for (const RecordField& field : each.fields) {
      CType type = stored(field.type);
      if (field.is_inline_text()) {
        type = primitive(Primitive::Char);
        type.array_length = field.size;
      }
      made.fields.push_back({field.name, type, field.offset, field.size});
    }
    flat.records.push_back(std::move(made));
  }
}

void Lowering::add_typedef(const std::string& name, const CType& target) {
  if (std::ranges::find(flat_->typedefs, name, &CTypedef::name) != flat_->typedefs.end()) return;
  flat_->typedefs.push_back({.name = name, .target = target});
}

CType Lowering::stored(const Type& type) const {
  return std::visit(
      Overloaded{
          [](const type::Boolean&) { return primitive(Primitive::U32, "clf_bool"); },
          [](const type::Number& number) {
            if (number.primitive == Primitive::Size) return word("clf_size");
            return primitive(number.primitive == Primitive::IntPtr ? Primitive::I64
                                                                   : number.primitive);
          },
          [](const type::Extent&) { return word("clf_extent"); },
          [](const type::PackedVersion&) { return primitive(Primitive::U32); },
          [](const type::Address&) { return word("clf_address"); },
          [](const type::Enumeration& each) {
            return primitive(each.primitive, flat_name(each.name));
          },
          [](const type::Object& object) { return word(flat_name(object.class_name)); },
          [&](const type::Record& each) {
            return record(
                std::ranges::find(surface_->records, each.name, &Record::name)->flat_struct);
          },
          [](const type::Properties&) { return record("clf_list"); },
          [](const type::Text&) { return record("clf_text"); },
          [](const type::Bytes&) { return record("clf_bytes"); },
          [](const type::List&) { return record("clf_list"); },
          [](const type::HostMemory&) { return primitive(Primitive::Void); },
          [](const type::Callback& callback) {
            using Payload = type::Callback::Payload;
            if (callback.payload == Payload::Nothing) return word("clf_callback");
            return word(callback.payload == Payload::Status ? "clf_status_callback"
                                                            : "clf_message_callback");
          },
          [](const type::Element& each) {
            return record(each.is_number ? "clf_number" : "clf_bytes");
          },
          [](const type::ElementType&) { return word("clf_element_type"); },
          [](const type::Operands&) { return primitive(Primitive::Void); },
      },
      type.kind);
}

void Lowering::add_parameters(std::vector<CParameter>& flat, const Parameter& parameter) const {
  const auto add = [&](const CType& type) {
    flat.push_back({c_parameter_name(parameter.name), type});
  };
  const auto add_run = [&](const CType& element, bool is_const, const char* length) {
    add(pointer(element, is_const));
    flat.push_back({parameter.name + length, primitive(Primitive::U64)});
  };
  const auto& kind = parameter.type.kind;
  if (const auto* list = std::get_if<type::List>(&kind)) {
    add_run(stored(*list->element), true, "_count");
  } else if (const auto* memory = std::get_if<type::HostMemory>(&kind)) {
    add_run(primitive(Primitive::Void), !memory->writable, "_size");
    if (memory->held) flat.push_back({parameter.name + "_token", word("clf_token")});
  } else if (std::holds_alternative<type::Properties>(kind)) {
    add_run(primitive(Primitive::U64), true, "_count");
  } else if (std::holds_alternative<type::Text>(kind)) {
    add_run(primitive(Primitive::Char), true, "_size");
  } else if (std::holds_alternative<type::Bytes>(kind)) {
    add_run(primitive(Primitive::Void), true, "_size");
  } else if (std::holds_alternative<type::Record>(kind)) {
    add(pointer(stored(parameter.type), true));
  } else {
    add(stored(parameter.type));
  }
}

void Lowering::add_function(const Class& owner, const Method& method) {
  CFunction function{.name = method.flat_function, .comment = method.summary};
  function.signature.result = primitive(Primitive::I32);
  std::vector<CParameter>& flat = function.signature.parameters;
  flat.push_back({"frame", pointer(record("clf_frame"), false)});
  if (method.kind == MethodKind::Instance || method.kind == MethodKind::Property) {
    flat.push_back({"receiver", word(flat_name(owner.name))});
  }
  std::vector<std::string> optional;
  for (const Parameter& parameter : method.parameters) {
    add_parameters(flat, parameter);
    if (parameter.optional) optional.push_back(parameter.name);
  }
  if (!optional.empty()) function.comment += " Optional: " + join(optional, ", ") + ".";
  if (method.result) {
    flat.push_back({"result", pointer(stored(*method.result), false)});
    if (const auto* list = std::get_if<type::List>(&method.result->kind)) {
      function.comment += " The result is a list of " + stored(*list->element).name + ".";
    }
  }
  flat_->functions.push_back(std::move(function));
}

}  // namespace clframe::gen
