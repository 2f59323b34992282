#include "emit/python/bodies.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "emit/python/names.hpp"
#include "emit/python/spelling.hpp"
#include "support/text.hpp"

namespace clframe::gen::python {
namespace {

template <class Kind>
const Kind* as(const Type& type) {
  return std::get_if<Kind>(&type.kind);
}

template <class Kind>
const Kind* parameter_of(const Method& method) {
  for (const Parameter& parameter : method.parameters) {
    if (const Kind* found = as<Kind>(parameter.type)) return found;
  }
  return nullptr;
}

std::string codec_of(const Type& type) { return spell(type, {}).codec; }

bool has_receiver(const Method& method) {
  return method.kind == MethodKind::Instance || method.kind == MethodKind::Property;
}

bool may_be_none(const Parameter& parameter) {
  const auto* object = as<type::Object>(parameter.type);
  return (parameter.optional && spell(parameter.type, {}).absent == "None") ||
         (object != nullptr && object->nullable);
}

/// The primitive of a type that crosses as one number.
std::optional<Primitive> primitive_of(const Type& type) {
  if (const auto* number = as<type::Number>(type)) return number->primitive;
  if (const auto* enumeration = as<type::Enumeration>(type)) return enumeration->primitive;
  if (as<type::Boolean>(type) != nullptr || as<type::PackedVersion>(type) != nullptr)
    return Primitive::U32;
  const bool is_word = as<type::Object>(type) != nullptr || as<type::Extent>(type) != nullptr ||
                       as<type::Address>(type) != nullptr || as<type::ElementType>(type) != nullptr;
  return is_word ? std::optional(Primitive::U64) : std::nullopt;
}

bool can_be_packed(const Method& method) {
  if (method.kind == MethodKind::Constructor || parameter_of<type::Callback>(method) != nullptr)
    return false;
  const auto* host = parameter_of<type::HostMemory>(method);
  const bool lends = host != nullptr && host->held;
  // A second try at an allocation would need a second token.
  if (lends && method.allocates) return false;
  if (method.result && as<type::Object>(*method.result) != nullptr) return true;
  if (lends || method.allocates) return false;
  if (!method.result) return true;
  const std::optional<Primitive> primitive = primitive_of(*method.result);
  return primitive && !is_real(*primitive);
}

/// Adds `name=(codec, name)` for each parameter.
std::vector<std::string> with_codecs(std::vector<std::string> arguments, const Method& method) {
  for (const Parameter& parameter : method.parameters) {
    arguments.push_back(fmt::format("{0}=({1}{2}, {0})", identifier(parameter.name),
                                    codec_of(parameter.type),
                                    may_be_none(parameter) ? ".or_none" : ""));
  }
  return arguments;
}

void write_general(Writer& out, const Method& method) {
  if (method.kind == MethodKind::Property && as<type::Text>(*method.result) != nullptr) {
    out.line("return _query_text({}, self)", text_literal(method.flat_function));
    return;
  }
  const bool constructs = method.kind == MethodKind::Constructor;
  std::string result = method.result ? codec_of(*method.result) : "None";
  if (constructs) result = "_c.OBJECT_ID";
  const std::vector<std::string> arguments = with_codecs(
      {text_literal(method.flat_function), result, has_receiver(method) ? "self" : "None"}, method);
  std::string call = method.allocates ? "_allocate(" : "_call(";
  const bool is_query =
      method.kind == MethodKind::Property || (method.parameters.empty() && method.is_generic());
  if (is_query && !method.allocates) call = "_query(";
  if (constructs) {
    out.list("self._own(" + call, arguments, "))");
  } else {
    out.list(method.result ? "return " + call : call, arguments, ")");
  }
}

/// One argument of `struct.Struct.pack`.
struct Field {
  char letter;  ///< Its format. 's' stands for a pointer and a length, and 'o' for operands.
  std::string value;
};

/// The `struct` module checks the range of each of these. It packs "n" and "N" faster than "q".
char letter_of(Primitive primitive) {
  if (is_real(primitive)) return primitive == Primitive::F32 ? 'f' : 'd';
  const std::string_view letters = is_signed(primitive) ? "bhin" : "BHIN";
  return letters[std::bit_width(size_of(primitive)) - 1];
}

std::string format_of(char letter) {
  static const std::map<char, const char*> padded{{'s', "16s"}, {'b', "b7x"}, {'B', "B7x"},
                                                  {'h', "h6x"}, {'H', "H6x"}, {'i', "i4x"},
                                                  {'I', "I4x"}, {'f', "f4x"}, {'o', "32s"}};
  const auto found = padded.find(letter);
  return found != padded.end() ? found->second : std::string(1, letter);
}

Field field_of(const Parameter& parameter) {
  const std::string name = identifier(parameter.name);
  const std::string codec = codec_of(parameter.type);
  const auto number = [&](Primitive primitive) {
    return Field{letter_of(primitive), fmt::format("{}.encode({})", codec, name)};
  };
  // A codec refuses the members of other enumerations, which `pack` would take for integers.
  const auto exact_integer = [&](Primitive primitive) {
    return Field{letter_of(primitive),
                 fmt::format("{0} if _type({0}) is int else {1}.encode({0})", name, codec)};
  };
  const auto span = [&](const char* keeper) {
    return Field{'s', fmt::format("{}.write({}, {})", codec, name, keeper)};
  };
  Field field = std::visit(
      Overloaded{
          [&](const type::Boolean&) { return number(Primitive::U32); },
          [&](const type::Number& each) {
            if (each.primitive == Primitive::Size) return exact_integer(each.primitive);
            if (is_real(each.primitive)) return number(each.primitive);
            return Field{letter_of(each.primitive), name};
          },
          [&](const type::Extent&) { return number(Primitive::U64); },
          [&](const type::PackedVersion&) { return number(Primitive::U32); },
          [&](const type::Address&) { return Field{'N', name}; },
          [&](const type::Enumeration& each) { return exact_integer(each.primitive); },
          [&](const type::Object&) { return Field{'N', name + "._clf_id"}; },
          [&](const type::Record&) {
            return Field{'N', fmt::format("{}.address({}, _kept)", codec, name)};
          },
          [&](const type::Properties&) { return span("_kept"); },
          [&](const type::Text&) { return span("_kept"); },
          [&](const type::Bytes&) { return span("_kept"); },
          [&](const type::List&) {
            return Field{'s',
                         fmt::format(R"(b"" if {} is _EMPTY else {})", name, span("_kept").value)};
          },
          [&](const type::HostMemory&) { return span("_lent"); },
          [&](const type::ElementType&) { return number(Primitive::U64); },
          [&](const type::Operands&) { return Field{'o', span("_kept").value}; },
          [](const type::Element&) -> Field {
            throw std::logic_error("an element is never a parameter");
          },
          [](const type::Callback&) -> Field {
            throw std::logic_error("a callback is never packed");
          },
      },
      parameter.type.kind);
  if (may_be_none(parameter)) {
    const char* absent = field.letter == 's' ? R"(b"")" : "0";
    if (as<type::Extent>(parameter.type) != nullptr) absent = "_WHOLE";
    field.value = fmt::format("{} if {} is None else {}", absent, name, field.value);
  }
  return field;
}

/// Whether the parameter's field points to memory that the list `_kept` holds.
bool is_kept(const Parameter& parameter) {
  return !primitive_of(parameter.type) && as<type::HostMemory>(parameter.type) == nullptr;
}

}  // namespace

void Bodies::write(Writer& out, const Method& method) {
  if (!can_be_packed(method)) {
    write_general(out, method);
  } else if (method.is_constant && as<type::Object>(*method.result) == nullptr) {
    const std::string key = text_literal(method.name);
    out.line("try:\n    return self._constants[{}]", key);
    out.line("except (AttributeError, KeyError):\n    pass");
    out.list("return self._remember(",
             {key, text_literal(method.flat_function), codec_of(*method.result)}, ")");
  } else if (method.parameters.empty()) {
    write_packed_call(out, method, has_receiver(method) ? "self._owner" : "None");
  } else {
    write_packed(out, method);
  }
}

void Bodies::write_packed(Writer& out, const Method& method) {
  std::vector<Field> fields;
  if (has_receiver(method)) fields.push_back({'N', "self._clf_id"});
  for (const Parameter& parameter : method.parameters) {
    fields.push_back(field_of(parameter));
    const auto* memory = as<type::HostMemory>(parameter.type);
    if (memory != nullptr && memory->held) fields.push_back({'N', "_token := _new_token()"});
  }
  std::string packer = "_pack_";
  std::string format;
  for (const Field& field : fields) {
    packer += field.letter;
    format += format_of(field.letter);
  }
  globals_[packer] = fmt::format("_Struct({}).pack", text_literal(format));

  const bool has_host = parameter_of<type::HostMemory>(method) != nullptr;
  if (std::ranges::any_of(method.parameters, is_kept)) out.line("_kept: list[object] = []");
  if (has_host) out.line("_lent: list[memoryview | bytes] = []");
  out.open("try:");
  out.open("_record = {}(", packer);
  for (const Field& field : fields) out.line("{},", field.value);
  out.close(")");
  out.close();
  out.open("except _UNFIT as _failure:");
  out.list("raise _explain(", with_codecs({"_failure", text_literal(method.flat_function)}, method),
           ") from None");
  out.close();
  // An entry takes a single word itself, rather than its address.
  const bool is_one_word = fields.size() == 1 && fields.front().letter != 's';
  if (is_one_word) globals_["_word"] = "_c.U64.ctype.from_buffer_copy";
  if (has_host) out.open("else:");
  write_packed_call(out, method, is_one_word ? "_word(_record)" : "_record");
  if (!has_host) return;
  out.close();
  // A traceback keeps the variables, and must not keep the user's memory locked.
  out.line("finally:\n    _lent.clear()");
}

void Bodies::write_packed_call(Writer& out, const Method& method, const std::string& record) {
  const auto entry = [&](const char* table) {
    return fmt::format("{}[{}]", table, text_literal(method.flat_function));
  };
  if (!method.result) {
    out.line("if {}({}):\n    _check()", entry("_unsigned"), record);
  } else if (const auto* object = as<type::Object>(*method.result)) {
    const std::string maker = entry(object->class_name == "Event" ? "_event_makers" : "_makers");
    const auto* host = parameter_of<type::HostMemory>(method);
    if (host != nullptr && host->held) {
      out.list("return _lend(", {maker, record, "_token", "_lent"}, ")");
    } else {
      out.list("return _make(", {maker, record}, method.allocates ? ", _ALLOCATES)" : ")");
    }
  } else {
    const bool has_sign = is_signed(*primitive_of(*method.result));
    out.line("_result = {}({})", entry(has_sign ? "_signed" : "_unsigned"), record);
    out.line("if _result == _FAILED:\n    _check()");
    out.line("return {}", decoded(*method.result));
  }
}

std::string Bodies::decoded(const Type& type) {
  if (const auto* enumeration = as<type::Enumeration>(type)) {
    const std::string name = identifier(enumeration->name);
    globals_["_members_of_" + name] = fmt::format("_c.Members({})", text_literal(name));
    return fmt::format("_members_of_{}[_result]", name);
  }
  if (as<type::Boolean>(type) != nullptr) return "_result != 0";
  return as<type::PackedVersion>(type) != nullptr ? "_c.VERSION.decode(_result)" : "_result";
}

void Bodies::write_globals(Writer& out) const {
  for (const auto& [name, value] : globals_) out.line("{} = {}", name, value);
}

}  // namespace clframe::gen::python
