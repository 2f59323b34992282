#include "report/answers.hpp"

#include <clframe/clframe.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/frame.hpp"
#include "base/process.hpp"
#include "driver/discovery.hpp"
#include "driver/info.hpp"
#include "report/query_table.hpp"

namespace clframe {
namespace {

using query_table::Part;
using query_table::Shape;
using Form = Shape::Form;
using Type = Answer::Type;

template <class T>
T load(const char* data) {
  T value;
  std::memcpy(&value, data, sizeof value);
  return value;
}

std::string_view view_of(clf_span span) {
  return {static_cast<const char*>(span.data), span.count};
}

Answer text(std::string_view value) { return {Type::Text, std::string(value)}; }

template <class Number>
Answer number(Number value) {
  return {Type::Number, text_of(value)};
}

/// The integer at an address, extended to 64 bits by its sign or with zeros.
std::uint64_t bits_of(const Shape& shape, const char* data) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, data, shape.size);
  const std::uint64_t sign = std::uint64_t{1} << ((8 * shape.size) - 1);
  return shape.form == Form::Signed ? (bits ^ sign) - sign : bits;
}

/// The first member that has this value, or else the number.
Answer name_or_number(const Shape& shape, std::uint64_t bits) {
  const auto member = std::ranges::find(shape.parts, bits, &Part::number);
  if (member != shape.parts.end()) return text(member->name);
  return shape.form == Form::Signed ? number(static_cast<std::int64_t>(bits)) : number(bits);
}

Answer flags(const Shape& shape, std::uint64_t bits) {
  Answer list{Type::List};
  for (; bits != 0; bits &= bits - 1)
    list.items.push_back(name_or_number(shape, bits & (~bits + 1)));
  return list;
}

Answer real(const Shape& shape, const char* data) {
  const double value = shape.size == sizeof(float) ? load<float>(data) : load<double>(data);
  return std::isfinite(value) ? number(value) : text(text_of(value));
}

Answer hexadecimal(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string digits;
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    digits += {kDigits[byte / 16U], kDigits[byte % 16U]};
  }
  return text(digits);
}

/// Turns the results of flat functions into answers.
// NOLINTBEGIN(misc-no-recursion): the depth is that of the generated shapes.
class Reader {
 public:
  explicit Reader(clf_frame& frame) : frame_(frame), cursor_(frame.cursor), error_(frame.error) {}
  ~Reader() {
    rewind_to(frame_, cursor_);
    frame_.error = error_;
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  Answer ask(std::span<const query_table::Query> queries, clf_id owner) {
    Answer answers{Type::Object};
    for (const query_table::Query& query : queries) {
      void* result = allocate_in(frame_, query.shape->size, alignof(std::max_align_t));
      const std::int32_t status = query.ask(&frame_, owner, result);
      // Any other failure means that this driver does not have the query.
      if (status == CLF_SUCCESS) {
        answers.add(query.name, read(*query.shape, static_cast<const char*>(result)));
      } else if (status == CLF_BAD_DRIVER_REPLY) {
        Answer failure{Type::Object};
        failure.add("error", text(view_of(frame_.error->message)));
        answers.add(query.name, std::move(failure));
      }
    }
    return answers;
  }

 private:
  Answer read(const Shape& shape, const char* data) {
    switch (shape.form) {
      case Form::Boolean:
        return {Type::Boolean, bits_of(shape, data) != 0 ? "true" : "false"};
      case Form::Unsigned:
      case Form::Signed:
        return name_or_number(shape, bits_of(shape, data));
      case Form::Flags:
        return flags(shape, bits_of(shape, data));
      case Form::Real:
        return real(shape, data);
      case Form::Version: {
        const Version version = unpack_version(load<std::uint32_t>(data));
        return text(text_of(version.major, ".", version.minor, ".", version.patch));
      }
      case Form::Platform:
      case Form::Device:
      case Form::OtherObject:
        return name_and_close(shape.form, load<clf_id>(data));
      case Form::Text:
        return text(view_of(load<clf_text>(data)));
      case Form::InlineText:
        return text(until_nul({data, shape.size}));
      case Form::Bytes:
        return hexadecimal(view_of(load<clf_bytes>(data)));
      case Form::List:
        return list(shape, load<clf_list>(data), shape.parts.front().shape->size);
      case Form::Record:
        return record(shape, data);
      case Form::Properties:
        return properties(shape, load<clf_list>(data));
    }
    return {};
  }

  Answer name_and_close(Form form, clf_id id) {
    const auto ask_name = form == Form::Platform ? clf_platform_name : clf_device_name;
    clf_text name{};
    const bool is_named =
        id != 0 && form != Form::OtherObject && ask_name(&frame_, id, &name) == CLF_SUCCESS;
    clf_object_close(id);
    return is_named ? text(view_of(name)) : Answer{};
  }

  Answer list(const Shape& shape, clf_list elements, std::uint64_t stride) {
    Answer all{Type::List};
    const auto* first = static_cast<const char*>(elements.data);
    for (std::uint64_t i = 0; i < elements.count; ++i)
      all.items.push_back(read(*shape.parts.front().shape, first + (i * stride)));
    return all;
  }

  Answer record(const Shape& shape, const char* data) {
    Answer fields{Type::Object};
    for (const Part& field : shape.parts)
      fields.add(field.name, read(*field.shape, data + field.number));
    return fields;
  }

  /// Each entry of a property list is a key, a count, and that many values of one word each.
  Answer properties(const Shape& shape, clf_list entries) {
    Answer known{Type::Object};
    Answer unknown{Type::List};
    std::span rest(static_cast<const std::uint64_t*>(entries.data), entries.count);
    for (; !rest.empty(); rest = rest.subspan(2 + rest[1])) {
      const std::span values = rest.subspan(2, rest[1]);
      const auto key = std::ranges::find(shape.parts, rest[0], &Part::number);
      if (key == shape.parts.end()) {
        Answer words{Type::List};
        for (const std::uint64_t word : values) words.items.push_back(number(word));
        unknown.items.push_back({Type::List, "", {number(rest[0]), words}});
      } else if (key->shape->form == Form::List) {
        known.add(key->name, list(*key->shape, {values.data(), values.size()}, sizeof values[0]));
      } else {
        known.add(key->name, read(*key->shape, reinterpret_cast<const char*>(values.data())));
      }
    }
    if (!unknown.items.empty()) known.add("unknown", std::move(unknown));
    return known;
  }

  clf_frame& frame_;
  std::uint64_t cursor_;
  const clf_error* error_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::vector<PlatformAnswers> ask_all_platforms(clf_frame& frame) {
  process::refuse_if_forked();
  Reader reader(frame);
  std::vector<PlatformAnswers> all;
  for (Platform* platform : all_platforms()) {
    all.push_back({reader.ask(query_table::of_platform(), platform->object().id)});
    for (const Object* device : platform->devices())
      all.back().devices.push_back(reader.ask(query_table::of_device(), device->id));
  }
  return all;
}

}  // namespace clframe
