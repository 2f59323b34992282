#include "emit/rust/types.hpp"

#include <array>
#include <stdexcept>

#include "emit/rust/c_declarations.hpp"
#include "emit/rust/naming.hpp"
#include "support/text.hpp"

namespace clframe::gen::rust {
namespace {

using Payload = type::Callback::Payload;

[[noreturn]] std::string only_a_parameter() {
  throw std::logic_error("the surface has a result, field or element that can only be a parameter");
}

/// Returns the trait bound of a callback, and the name of the `Callback` constructor that takes it.
std::pair<std::string, std::string> closure_of(Payload payload) {
  switch (payload) {
    case Payload::Nothing:
      return {"FnOnce()", "plain"};
    case Payload::Status:
      return {"FnOnce(ExecutionStatus)", "status"};
    case Payload::Message:
      break;
  }
  return {"FnMut(&str)", "message"};
}

/// Builds the `Passing` of each kind of parameter.
class Passer {
 public:
  explicit Passer(const Parameter& parameter)
      : type_(&parameter.type),
        optional_(parameter.optional),
        is_wait_list_(parameter.is_wait_list),
        name_(parameter_name(parameter.name)),
        value_(optional_ ? "optional." + name_ : name_) {}

  Passing operator()(const type::Boolean& /*kind*/) const { return by_value(); }
  Passing operator()(const type::Number& /*kind*/) const { return by_value(); }
  Passing operator()(const type::PackedVersion& /*kind*/) const { return by_value(); }
  Passing operator()(const type::Enumeration& /*kind*/) const { return by_value(); }

  Passing operator()(const type::Extent& /*kind*/) const {
    return {.declared = "usize",
            .field = "Option<u64>",
            .to_field = "Some(" + name_ + " as u64)",
            .arguments = {value_ + (optional_ ? ".unwrap_or(abi::CLF_WHOLE)" : " as u64")}};
  }

  Passing operator()(const type::Address& /*kind*/) const {
    return {.declared = owned_type(*type_),
            .field = "u64",
            .to_field = flat_value(*type_, name_),
            .arguments = {optional_ ? value_ : flat_value(*type_, value_)}};
  }

  Passing operator()(const type::Object& object) const {
    const std::string reference = "&" + type_name(object.class_name);
    if (optional_ && object.class_name.ends_with('>')) {
      return {.declared = reference,
              .field = "Option<" + object.class_name + ">",
              .to_field = "Some(" + name_ + ".clone())",
              .arguments = {value_ + ".as_ref().map_or(0, Object::as_id)"}};
    }
    if (optional_) {
      return {.declared = reference,
              .field = "Handle",
              .to_field = "Owner::handle(" + name_ + ").clone()",
              .arguments = {value_ + ".id()"}};
    }
    if (!object.nullable) return {.declared = reference, .arguments = {name_ + ".as_id()"}};
    return {.declared = "Option<" + reference + ">",
            .arguments = {name_ + ".map_or(0, Object::as_id)"}};
  }

  Passing operator()(const type::Record& record) const {
    const std::string name = type_name(record.name);
    return {.declared = "&" + name,
            .field = "Option<" + name + ">",
            .to_field = "Some(" + name_ + ".to_owned())",
            .prepared = optional_
                            ? fmt::format("{}.as_ref().map({}::to_flat).transpose()?", value_, name)
                            : flat_value(*type_, value_),
            .arguments = {optional_ ? "pointer_to(&" + name_ + ")" : "&" + name_}};
  }

  Passing operator()(const type::Properties& list) const {
    return span("&" + type_name(list.name), name_ + ".clone()", value_ + ".0.to_flat(&frame)?");
  }

  Passing operator()(const type::Text& /*kind*/) const {
    return span("&str", name_ + ".to_owned()", flat_value(*type_, value_));
  }

  Passing operator()(const type::Bytes& /*kind*/) const {
    const std::string bytes = "bytemuck::cast_slice::<_, u8>(" + name_ + ")";
    return span("&[impl Pod]", bytes + ".to_vec()",
                "span_of(" + (optional_ ? borrowed() : bytes) + ")");
  }

  Passing operator()(const type::List& list) const {
    const Type& element = *list.element;
    const auto each = [&](const std::string& flat) {
      const std::string result =
          flat.ends_with('?') ? flat.substr(0, flat.size() - 1) : "Ok(" + flat + ")";
      return fmt::format("frame.list({}, |item| {})?", borrowed(), result);
    };
    if (is_wait_list_) {
      return kept_as("WaitList", span("&[impl AsRef<Event>]", "WaitList::of(" + name_ + ")",
                                      value_ + ".span()"));
    }
    if (const auto* object = std::get_if<type::Object>(&element.kind)) {
      return kept_as("Vec<Handle>", span("&[impl AsRef<" + type_name(object->class_name) + ">]",
                                         "share_all(" + name_ + ")",
                                         each(optional_ ? "item.id()" : "item.as_ref().as_id()")));
    }
    if (is<type::Text>(element) || is<type::Bytes>(element)) {
      return span(is<type::Text>(element) ? "&[impl AsRef<str>]" : "&[impl AsRef<[u8]>]",
                  name_ + ".iter().map(|item| item.as_ref().to_owned()).collect()",
                  each(flat_value(element, optional_ ? "item" : "item.as_ref()")));
    }
    // A slice of numbers, enumerations or addresses is laid out as the ABI expects, so it is passed
    // without a copy.
    if (is<type::Number>(element)) {
      return kept_as("Few<" + owned_type(element) + ">",
                     span("&[" + owned_type(element) + "]", "Few::copy_of(" + name_ + ")",
                          "span_of(" + borrowed() + ")"));
    }
    const bool as_is = is<type::Enumeration>(element) || is<type::Address>(element);
    return span("&[" + owned_type(element) + "]", name_ + ".to_vec()",
                as_is ? "span_of(" + borrowed() + ")"
                      : each(flat_value(element, is<type::Boolean>(element) ? "*item" : "item")));
  }

  Passing operator()(const type::HostMemory& memory) const {
    const std::string bytes = name_ + (memory.held ? ".bytes" : "");
    Passing passing{
        .arguments = {bytes + (memory.writable ? ".data.cast_mut().cast()" : ".data.cast()"),
                      bytes + ".count"}};
    if (!memory.held) {
      passing.declared = memory.writable ? "&mut [impl Pod]" : "&[impl Pod]";
      passing.prepared = (memory.writable ? "bytes_of_mut(" : "bytes_of(") + name_ + ")";
      return passing;
    }
    passing.declared = "M";
    passing.memory_bound = memory.writable ? "LendMut" : "Lend";
    passing.prepared = (memory.writable ? "Loan::writable(" : "Loan::readable(") + name_ + ")?";
    passing.arguments.push_back(name_ + ".token()");
    passing.has_token = true;
    return passing;
  }

  Passing operator()(const type::Callback& callback) const {
    const auto [bound, maker] = closure_of(callback.payload);
    const std::string made = fmt::format("Callback::{}({})", maker, name_);
    return {.declared = "impl " + bound + " + Send + 'static",
            .field = "Option<Callback>",
            .to_field = "Some(" + made + ")",
            .prepared = "Callback::register(" + (optional_ ? value_ : made) + ")?",
            .arguments = {name_ + ".token()"},
            .has_token = true};
  }

  /// The method's type parameter `U` stands in for it.
  Passing operator()(const type::ElementType& /*kind*/) const {
    return {.arguments = {"U::element_type()"}};
  }

  Passing operator()(const type::Operands& /*kind*/) const {
    return {.declared = "&[(&str, &dyn Argument)]",
            .prepared = "frame.operands(" + name_ + ")?",
            .arguments = {name_ + ".names", name_ + ".types", name_ + ".values", name_ + ".count"}};
  }

  Passing operator()(const type::Element& /*kind*/) const {
    throw std::logic_error("an element is never a parameter");
  }

 private:
  [[nodiscard]] std::string borrowed() const { return optional_ ? '&' + value_ : value_; }

  [[nodiscard]] static Passing kept_as(std::string field, Passing passing) {
    passing.field = std::move(field);
    return passing;
  }

  [[nodiscard]] Passing by_value() const {
    return {.declared = owned_type(*type_),
            .field = owned_type(*type_),
            .to_field = name_,
            .arguments = {flat_value(*type_, value_)}};
  }

  [[nodiscard]] Passing span(std::string declared, std::string to_field,
                             std::string prepared) const {
    return {.declared = std::move(declared),
            .field = owned_type(*type_),
            .to_field = std::move(to_field),
            .prepared = std::move(prepared),
            .arguments = {name_ + ".data.cast()", name_ + ".count"}};
  }

  const Type* type_;
  bool optional_;
  bool is_wait_list_;
  std::string name_;
  std::string value_;
};

}  // namespace

std::string element_type(Elements elements) {
  return std::array{"T", "T::Sum", "i64", "U"}.at(static_cast<std::size_t>(elements));
}

std::string owned_type(const Type& type) {
  return std::visit<std::string>(
      Overloaded{
          [](const type::Boolean&) { return "bool"; },
          [](const type::Number& number) { return primitive_name(number.primitive); },
          [](const type::PackedVersion&) { return "Version"; },
          [](const type::Address&) { return "*mut c_void"; },
          [](const type::Enumeration& enumeration) { return type_name(enumeration.name); },
          [](const type::Object& object) {
            const std::string name = type_name(object.class_name);
            return object.nullable ? "Option<" + name + ">" : name;
          },
          [](const type::Record& record) { return type_name(record.name); },
          [](const type::Properties& list) { return type_name(list.name); },
          [](const type::Text&) { return "String"; },
          [](const type::Bytes&) { return "Vec<u8>"; },
          [](const type::List& list) { return "Vec<" + owned_type(*list.element) + ">"; },
          [](const type::Element& element) { return element_type(element.elements); },
          [](const type::ElementType&) { return only_a_parameter(); },
          [](const type::Operands&) { return only_a_parameter(); },
          [](const type::Extent&) { return only_a_parameter(); },
          [](const type::HostMemory&) { return only_a_parameter(); },
          [](const type::Callback&) { return only_a_parameter(); },
      },
      type.kind);
}

std::string flat_value(const Type& type, const std::string& value) {
  return std::visit<std::string>(
      Overloaded{
          [&](const type::Boolean&) { return "u32::from(" + value + ")"; },
          [&](const type::Number& number) {
            if (number.primitive == Primitive::Size) return value + " as u64";
            return number.primitive == Primitive::IntPtr ? value + " as i64" : value;
          },
          [&](const type::PackedVersion&) { return value + ".to_packed()?"; },
          [&](const type::Address&) { return value + " as u64"; },
          [&](const type::Enumeration&) { return value + ".0"; },
          [&](const type::Object& object) {
            return value + (object.nullable ? ".as_ref().map_or(0, Object::as_id)" : ".as_id()");
          },
          [&](const type::Record&) { return value + ".to_flat()?"; },
          [&](const type::Text&) { return "span_of(" + value + ".as_bytes())"; },
          [&](const type::Bytes&) { return "span_of(" + value + ")"; },
          [](const type::Properties&) { return only_a_parameter(); },
          [](const type::Element&) { return only_a_parameter(); },
          [](const type::ElementType&) { return only_a_parameter(); },
          [](const type::Operands&) { return only_a_parameter(); },
          [](const type::List&) { return only_a_parameter(); },
          [](const type::Extent&) { return only_a_parameter(); },
          [](const type::HostMemory&) { return only_a_parameter(); },
          [](const type::Callback&) { return only_a_parameter(); },
      },
      type.kind);
}

Passing passing_of(const Parameter& parameter) {
  return std::visit(Passer(parameter), parameter.type.kind);
}

const Type& element_of(const Type& type) {
  const auto* list = std::get_if<type::List>(&type.kind);
  return list != nullptr ? *list->element : type;
}

}  // namespace clframe::gen::rust
