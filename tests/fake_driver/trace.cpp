// Calls as text that is the same on every run.
#include <charconv>
#include <cstring>
#include <map>

#include "functions.hpp"

namespace fake {
namespace {

/// The character that encloses an object's name in a line of the trace, until objects are numbered.
constexpr char kMark = '\x01';

std::string object_text(Word address) {
  if (address == 0) return "null";
  const Handle* handle = find_handle(from_word<const void*>(address));
  return handle == nullptr ? "unknown" : kMark + name_of(*handle) + kMark;
}

std::string number_text(Word number) { return std::to_string(number); }

std::string word_text(Word word) {
  return find_handle(from_word<const void*>(word)) != nullptr ? object_text(word)
                                                              : number_text(word);
}

std::string list_text(std::span<const Word> words, std::string (*text)(Word)) {
  std::string result = "[";
  for (const Word word : words) result += (result.size() > 1 ? " " : "") + text(word);
  return result + "]";
}

std::string bytes_text(const void* data, std::size_t size) {
  Word word = 0;
  if (size == sizeof word) std::memcpy(&word, data, size);
  return find_handle(from_word<const void*>(word)) != nullptr ? object_text(word)
                                                              : hex_bytes(data, size);
}

/// Nested lists end in a zero that may fall on a value's place, so this can stop early.
std::string properties_text(const Word* list) {
  std::size_t count = 0;
  while (list[count] != 0) count += 2;
  return list_text({list, count}, word_text);
}

std::string desc_text(const cl_image_desc& desc) {
  const Word fields[] = {desc.image_type,        desc.image_width,      desc.image_height,
                         desc.image_depth,       desc.image_array_size, desc.image_row_pitch,
                         desc.image_slice_pitch, desc.num_mip_levels,   desc.num_samples,
                         to_word(desc.buffer)};
  return list_text(fields, word_text);
}

std::string pointee_text(const Call& call, std::size_t index, bool succeeded) {
  const Parameter& parameter = call.function.parameters[index];
  const Word argument = call.arguments[index];
  const auto* words = from_word<const Word*>(argument);
  switch (parameter.form) {
    case Form::text:
      return '"' + std::string(from_word<const char*>(argument)) + '"';
    case Form::handle:
      return object_text(argument);
    case Form::handles:
      return list_text(call.handles(index), object_text);
    case Form::new_handle:
      return succeeded ? object_text(*words) : "pointer";
    case Form::sizes:
      return list_text({words, call.arguments[parameter.length]}, number_text);
    case Form::fixed_sizes:
      return list_text({words, parameter.length}, number_text);
    case Form::bytes:
      return bytes_text(from_word<const void*>(argument), call.arguments[parameter.length]);
    case Form::properties:
      return properties_text(words);
    case Form::image_format: {
      const auto& format = *from_word<const cl_image_format*>(argument);
      const Word fields[] = {format.image_channel_order, format.image_channel_data_type};
      return list_text(fields, number_text);
    }
    case Form::image_desc:
      return desc_text(*from_word<const cl_image_desc*>(argument));
    default:
      return "pointer";
  }
}

std::string argument_text(const Call& call, std::size_t index, bool succeeded) {
  const Word argument = call.arguments[index];
  switch (call.function.parameters[index].form) {
    case Form::number:
      return number_text(argument);
    case Form::integer:
      return std::to_string(from_word<cl_int>(argument));
    case Form::query: {
      char digits[16];
      return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), argument, 16).ptr);
    }
    default:
      return argument == 0 ? "null" : pointee_text(call, index, succeeded);
  }
}

}  // namespace

std::string hex_bytes(const void* data, std::size_t size) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : std::span(static_cast<const unsigned char*>(data), size)) {
    text += kDigits[byte >> 4];
    text += kDigits[byte & 15];
  }
  return text;
}

std::string describe(const Call& call, Word result, cl_int status) {
  std::string line(call.function.name);
  if (call.via >= 0) line += "@" + std::to_string(call.via);
  line += "(";
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Parameter& parameter = call.function.parameters[i];
    if (parameter.form == Form::status) continue;
    line.append(i > 0 ? ", " : "").append(parameter.name).append("=");
    line += argument_text(call, i, status == CL_SUCCESS);
  }
  line += ")";
  if (status != CL_SUCCESS) return line + " ! " + std::to_string(status);
  if (call.function.result.form == Form::handle) line += " = " + object_text(result);
  return line;
}

std::string number_objects(std::string_view trace) {
  std::map<std::string_view, int> numbers;
  std::map<std::string_view, int> counts;
  std::string result;
  for (auto start = trace.find(kMark); start != trace.npos; start = trace.find(kMark)) {
    const std::size_t end = trace.find(kMark, start + 1);
    if (end == trace.npos) break;
    const std::string_view name = trace.substr(start + 1, end - start - 1);
    const std::string_view kind = name.substr(0, name.find('#'));
    int& number = numbers[name];
    if (number == 0) number = ++counts[kind];
    result.append(trace.substr(0, start)).append(kind).append(std::to_string(number));
    trace.remove_prefix(end + 1);
  }
  return result.append(trace);
}

}  // namespace fake
