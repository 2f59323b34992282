#include "report/probe_process.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "os/child_process.hpp"

namespace clframe::doctor {
namespace {

// A reply is one line among whatever the driver and the language print: the mark, the verdict, and
// the encoded texts.
constexpr std::string_view kReplyMark = "clframe-probe-reply ";
constexpr std::string_view kProbePassed = "passed";

/// An "x" and the bytes in hexadecimal, which no language decodes by its locale on the way.
std::string encoded_word(std::string_view bytes) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string word = "x";
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    word += {kHexDigits[byte / 16U], kHexDigits[byte % 16U]};
  }
  return word;
}

std::string decoded_word(std::string_view word) {
  std::string bytes;
  for (std::size_t i = 1; i + 2 <= word.size(); i += 2) {
    unsigned byte = 0;
    std::from_chars(word.data() + i, word.data() + i + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::optional<Reply> reply_in(std::string_view output) {
  const std::size_t mark = output.rfind(kReplyMark);
  const std::size_t end = output.find('\n', mark);
  if (end == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> words = split_list(output.substr(mark, end - mark), " ");
  if (words.size() < 2) return std::nullopt;
  if (words[1] != kProbePassed) return Reply{{}, decoded_word(words.back())};
  Reply reply;
  for (const std::string_view word : std::span(words).subspan(2))
    reply.texts.push_back(decoded_word(word));
  return reply;
}

/// How a process ended without a reply, with the last lines that it printed.
std::string last_words_of(const os::ChildResult& child) {
  constexpr std::size_t kLines = 3;
  const std::vector<std::string_view> lines = split_list(child.output, "\n");
  std::string words = "the process " + child.reason;
  for (const std::string_view line : std::span(lines).last(std::min(kLines, lines.size())))
    words += text_of("\n", line);
  return words;
}

}  // namespace

Reply Prober::run(Probe probe, const std::string& argument) const {
  Texts command = command_;
  command.insert(command.end(), {std::string(kProbeCommand), text_of(static_cast<unsigned>(probe)),
                                 encoded_word(argument)});
  const os::ChildResult child = os::run_child(command, std::chrono::duration<double>(seconds_));
  if (std::optional<Reply> reply = reply_in(child.output)) return *reply;
  if (child.end == os::ChildResult::End::NotStarted)
    fail(CLF_INVALID_ARGUMENT, "doctor can't start '", command.front(), "': ", child.reason);
  if (child.end == os::ChildResult::End::TimedOut)
    return {{}, text_of("there was no answer within ", seconds_, " s")};
  return {{}, last_words_of(child)};
}

void answer_and_exit(clf_frame& frame, std::span<const std::string> request) {
  const auto probe = request.size() == 2 ? parse_number(request[0]) : std::nullopt;
  if (!probe || *probe > static_cast<unsigned>(Probe::Kernel))
    fail(CLF_INVALID_ARGUMENT, kProbeCommand, " is only for doctor's own use");
  std::string line = text_of("\n", kReplyMark);
  try {
    const Texts texts = perform(frame, static_cast<Probe>(*probe), decoded_word(request[1]));
    line += kProbePassed;
    for (const std::string& each : texts) line += " " + encoded_word(each);
  } catch (const Failure& failure) {
    line += "failed " + encoded_word(failure.detail);
  }
  static_cast<void>(std::puts(line.c_str()));
  static_cast<void>(std::fflush(stdout));
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace clframe::doctor
