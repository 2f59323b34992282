#include "emit/java/forms.hpp"

#include <fmt/core.h>

#include <ranges>

#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

constexpr std::uint64_t kSpanSize = 16;
constexpr std::uint64_t kNumberSize = 32;

/// A type that crosses as one primitive. `decode` makes it from that primitive, which is {value}.
Form scalar(std::string type, std::string absent, Primitive primitive, const std::string& encode,
            const std::string& decode) {
  const std::string bits = carrier(primitive);
  const std::string accessor = pascal_case(bits);
  Form form{std::move(type), std::move(absent), encode};
  form.size = size_of(primitive);
  form.read = fill(decode, {.value = "Memory.get" + accessor + "({at})"});
  form.write = fmt::format("Memory.put{}({{at}}, {})", accessor, encode);
  std::string narrow = "{value}." + bits + "Value()";
  if (primitive == Primitive::F32) {
    form.to_word = "Integer.toUnsignedLong(Float.floatToRawIntBits({value}))";
    narrow = "Float.intBitsToFloat({value}.intValue())";
  } else if (primitive == Primitive::F64) {
    form.to_word = "Double.doubleToRawLongBits({value})";
    narrow = "Double.longBitsToDouble({value})";
  } else if (form.size == 8 || is_signed(primitive)) {
    form.to_word = "Long.valueOf(" + encode + ")";
  } else {
    form.to_word = boxed(bits) + ".toUnsignedLong(" + encode + ")";
  }
  form.from_word = fill(decode, {.value = narrow});
  return form;
}

Form plain(Primitive primitive) {
  const std::string type = carrier(primitive);
  return scalar(type, size_of(primitive) < 4 ? "(" + type + ") 0" : "0", primitive, "{value}",
                "{value}");
}

/// An unsigned number is a long, which is checked on the way in.
Form number(Primitive primitive) {
  if (is_signed(primitive)) return plain(primitive);
  if (size_of(primitive) == 8) {
    return scalar("long", "0", primitive, "Checks.unsigned({value}, {name})", "{value}");
  }
  const std::string bits = carrier(primitive);
  return scalar(
      "long", "0", primitive,
      fmt::format("({}) Checks.unsigned({{value}}, {}, {{name}})", bits, 8 * size_of(primitive)),
      boxed(bits) + ".toUnsignedLong({value})");
}

Form span(std::string type, const std::string& helper) {
  Form form{std::move(type)};
  form.pass = "call." + helper + "({value})";
  form.unit = 1;
  form.size = kSpanSize;
  form.read = "Memory.get" + pascal_case(helper) + "({at})";
  form.write = "Memory.putSpan({at}, " + form.pass + ")";
  return form;
}

/// The expression that passes a whole list at once, or nothing if it is written item by item.
std::string bulk_pass(const Type& element) {
  if (std::holds_alternative<type::Object>(element.kind)) return "call.ids({value})";
  const auto* number = std::get_if<type::Number>(&element.kind);
  if (number == nullptr || size_of(number->primitive) != 8) return "";
  if (number->primitive == Primitive::F64) return "call.doubles({value})";
  return is_signed(number->primitive) ? "call.longs({value})" : "call.sizes({value}, {name})";
}

Form list(const Form& element, const std::string& bulk) {
  const bool of_longs = element.type == "long";
  const Blanks lambda{"item", "{name}", "at"};
  const bool of_doubles = element.type == "double";
  Form form{of_longs || of_doubles ? element.type + "[]" : "List<" + boxed(element.type) + ">"};
  form.pass = !bulk.empty() ? bulk
                            : fmt::format("call.list({{value}}, {}, (at, item) -> {})",
                                          element.size, fill(element.write, lambda));
  form.unit = element.size;
  form.size = kSpanSize;
  form.read = fmt::format("Results.{}({{at}}, {}, at -> {})",
                          of_longs || of_doubles ? element.type + "s" : "list", element.size,
                          fill(element.read, lambda));
  return form;
}

Form callback(type::Callback::Payload payload) {
  switch (payload) {
    case type::Callback::Payload::Nothing:
      break;
    case type::Callback::Payload::Status:
      return {"IntConsumer", "null", "call.statusCallback({value})"};
    case type::Callback::Payload::Message:
      return {"Consumer<String>", "null", "call.messageCallback({value})"};
  }
  return {"Runnable", "null", "call.callback({value})"};
}

Form element(bool is_number) {
  Form form{is_number ? "Number" : "A"};
  form.size = is_number ? kNumberSize : kSpanSize;
  form.read = is_number ? "ArrayResults.number({at})" : "ArrayResults.element({at}, elementType())";
  return form;
}

Form operands() {
  Form form{"Map<String, ?>", "null", "Operands.of(call, this, {value})"};
  form.holder = "Operands";
  form.parts = {"names()", "types()", "values()", "count()"};
  return form;
}

}  // namespace

std::string fill(const std::string& pattern, const Blanks& blanks) {
  return fmt::format(fmt::runtime(pattern), fmt::arg("value", blanks.value),
                     fmt::arg("name", blanks.name), fmt::arg("at", blanks.at));
}

Forms::Forms(const Surface& surface) {
  for (const Record& record : surface.records) record_sizes_[record.name] = record.size;
  for (const Class& type : surface.classes) stood_for_.insert(type.stands_for);
  // A base comes before its subclasses, so going backwards reaches it after them.
  for (const Class& type : surface.classes | std::views::reverse) {
    if (type.is_typed) typed_.insert(type.name);
    if (stood_for_.contains(type.name)) stood_for_.insert(type.base);
  }
  stood_for_.erase("");
}

Forms Forms::inside(const Class& owner) const {
  Forms forms = *this;
  forms.owner_ = owner.name;
  return forms;
}

std::string Forms::interface_of(const std::string& class_name) const {
  return stood_for_.contains(class_name) ? class_name + "Like" : "";
}

Form Forms::object(const type::Object& object) const {
  const std::string& class_name = object.class_name;
  std::string type = type_name(class_name);
  std::string decode = type + ".ofId({value})";
  if (object.elements == Elements::Index) {
    decode = "new " + type + "<>({value}, ElementType.LONG)";
    type += "<long[]>";
  } else if (object.elements != Elements::Receiver) {
    // methods.cpp reads such a result, because the method's arguments tell its element type.
    type += "<R>";
  } else if (typed_.contains(class_name)) {
    type += class_name == owner_ ? "<A>" : "<?>";
    if (class_name == owner_) decode = "ofSameType({value})";
  }
  return scalar(type, "null", Primitive::U64, "call.id({value})", decode);
}

std::optional<Form> Forms::widened(const Type& type) const {
  const auto* items = std::get_if<type::List>(&type.kind);
  const auto* object = std::get_if<type::Object>(&(items != nullptr ? *items->element : type).kind);
  const std::string name = object != nullptr ? interface_of(object->class_name) : "";
  if (name.empty()) return std::nullopt;
  Form form = of(type);
  // A list of the interface would have the same erasure as the list of the class.
  form.type = items != nullptr ? "Collection<? extends " + name + ">" : name;
  if (items == nullptr) form.pass = "call.id((OpenCLObject) {value})";
  return form;
}

Form Forms::of(const Type& type) const {
  return std::visit(
      Overloaded{
          [](const type::Boolean&) {
            return scalar("boolean", "false", Primitive::U32, "{value} ? 1 : 0", "{value} != 0");
          },
          [](const type::Number& value) { return number(value.primitive); },
          [](const type::Extent&) {
            Form form = number(Primitive::U64);
            form.absent = "Abi.CLF_WHOLE";
            return form;
          },
          [](const type::PackedVersion&) {
            return scalar("Version", "null", Primitive::U32, "{value} == null ? 0 : {value}.pack()",
                          "Version.unpack({value})");
          },
          [](const type::Address&) { return plain(Primitive::U64); },
          [](const type::Enumeration& value) {
            const std::string name = type_name(value.name);
            return scalar(name, "null", value.primitive, "{value} == null ? 0 : {value}.value()",
                          name + ".of({value})");
          },
          [&](const type::Object& value) { return object(value); },
          [](const type::Element& value) { return element(value.is_number); },
          [](const type::ElementType&) {
            return Form{"ElementType<R>", "null", "{value} == null ? 0 : {value}.code"};
          },
          [](const type::Operands&) { return operands(); },
          [&](const type::Record& value) {
            Form form{type_name(value.name)};
            form.size = record_sizes_.at(value.name);
            form.pass = fmt::format(
                "call.record({{value}}, {}, (at, item) -> item.write(call, at))", form.size);
            form.read = form.type + ".read({at})";
            form.write = "{value}.write(call, {at})";
            return form;
          },
          [](const type::Properties& value) {
            Form form{type_name(value.name), "null", "call.properties({value})", 8};
            form.size = kSpanSize;
            form.read = form.type + ".read({at})";
            return form;
          },
          [](const type::Text&) { return span("String", "text"); },
          [](const type::Bytes&) { return span("byte[]", "bytes"); },
          [&](const type::List& value) {
            return list(of(*value.element), bulk_pass(*value.element));
          },
          // methods.cpp passes host memory, because how to do that depends on the rest of the
          // method.
          [](const type::HostMemory&) { return Form{"MemorySegment"}; },
          [](const type::Callback& value) { return callback(value.payload); },
      },
      type.kind);
}

}  // namespace clframe::gen::java
